cmake_minimum_required(VERSION 3.25)
project(Sandtable VERSION 0.1.0 LANGUAGES CXX)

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

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Network Widgets Svg PrintSupport)
find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(spdlog REQUIRED)
find_package(PkgConfig REQUIRED)
# The CMake package of libzip is broken on Debian 12, and GLPK has none.
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(vision REQUIRED IMPORTED_TARGET apriltag cminpack libheif)
pkg_check_modules(qrcodegen REQUIRED IMPORTED_TARGET qrcodegencpp)
find_library(glpk_library glpk REQUIRED)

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
