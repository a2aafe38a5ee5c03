cmake_minimum_required(VERSION 3.25)
project(Sandtable VERSION 0.2.0 LANGUAGES CXX)

if(WIN32)
  enable_language(RC)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Nothing is exported, so the compiler may inline across functions that would otherwise be open to replacement.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

option(SANDTABLE_WERROR "Treat compiler warnings as errors" OFF)
option(SANDTABLE_TESTS "Build the tests and the benchmark" ON)

include(src/dependencies.cmake)

# Compiler settings shared by every target.
add_library(sandtable_options INTERFACE)
target_include_directories(sandtable_options INTERFACE include)
target_compile_definitions(sandtable_options INTERFACE SANDTABLE_VERSION="${PROJECT_VERSION}")
if(NOT MSVC)
  target_compile_options(sandtable_options INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast -Wnon-virtual-dtor
    -Woverloaded-virtual -Wno-missing-field-initializers $<$<BOOL:${SANDTABLE_WERROR}>:-Werror>)
  # GCC 12 reports overlapping copies that are not there inside std::string (GCC bug 105329).
  target_compile_options(sandtable_options INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
endif()
if(WIN32)
  target_compile_definitions(sandtable_options INTERFACE NOMINMAX WIN32_LEAN_AND_MEAN)
  # Expressions may nest as deeply as on other systems, whose threads have 8 MB of stack.
  target_link_options(sandtable_options INTERFACE $<IF:$<BOOL:${MSVC}>,/STACK:8388608,LINKER:--stack=8388608>)
  target_compile_options(sandtable_options INTERFACE $<$<COMPILE_LANGUAGE:CXX>:$<IF:$<BOOL:${MSVC}>,/bigobj,-Wa$<COMMA>-mbig-obj>>)
endif()

# Unity builds parse the big headers once a batch; other builds precompile them.
function(sandtable_precompile target)
  if(NOT CMAKE_UNITY_BUILD)
    target_precompile_headers(${target} PRIVATE
      <algorithm> <cmath> <functional> <map> <memory> <optional> <string> <unordered_map> <variant> <vector>
      <fmt/format.h> ${ARGN})
  endif()
endfunction()

add_subdirectory(src)
add_subdirectory(resources)
if(SANDTABLE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
