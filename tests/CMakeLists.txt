find_package(Catch2 REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)
find_library(rapidcheck_library rapidcheck REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(sandtable_test_support OBJECT ${support})
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(sandtable_test_support PUBLIC .)
target_compile_definitions(sandtable_test_support PUBLIC
  SANDTABLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SANDTABLE_CLI="$<TARGET_FILE:sandtable-cli>")
target_link_libraries(sandtable_test_support PUBLIC sandtable_io Catch2::Catch2 Qt6::Widgets ${rapidcheck_library})
# Optimising the tests themselves would double the time of a build and gain nothing.
target_compile_options(sandtable_test_support PUBLIC $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
# GCC 13 and later take a widget that is found by a temporary name for a dangling reference.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  target_compile_options(sandtable_test_support PUBLIC -Wno-dangling-reference)
endif()

# The program test-<name>, made of the tests in some folders. The folders mirror src/.
function(sandtable_tests name)
  cmake_parse_arguments(arg "" "" "FOLDERS;LINK" ${ARGN})
  list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  add_executable(test-${name} ${sources})
  target_link_libraries(test-${name} PRIVATE sandtable_test_support ${arg_LINK})
  target_include_directories(test-${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  sandtable_precompile(test-${name} support/catch.hpp)
  if(MINGW) # Its assembler cannot hold all the names of a larger batch.
    set_target_properties(test-${name} PROPERTIES UNITY_BUILD_BATCH_SIZE 16)
  endif()
  add_test(NAME ${name} COMMAND test-${name})
endfunction()

sandtable_tests(core FOLDERS geometry expr model recognition rules planning)
target_sources(test-core PRIVATE architecture_test.cpp system_test.cpp)
sandtable_tests(play FOLDERS play)
sandtable_tests(io FOLDERS io workspace vision render documents cli
  LINK sandtable_workspace sandtable_documents sandtable_fuzz_readers libzip::zip)
add_dependencies(test-io sandtable-cli)
sandtable_tests(server FOLDERS server LINK sandtable_server Qt6::Test)
add_dependencies(test-server sandtable-cli)
sandtable_tests(gui FOLDERS gui LINK sandtable_gui Qt6::PrintSupport Qt6::Test)
add_dependencies(test-gui sandtable-cli)
# A program of its own, so that the sanitizers' build need not compile the window's other tests.
sandtable_tests(random-use FOLDERS random_use LINK sandtable_gui Qt6::Test)
target_sources(test-random-use PRIVATE gui/driver.cpp)
include(io/ruleset/checks.cmake)

foreach(factor 1.5 2)
  add_test(NAME gui-scaled-${factor} COMMAND test-gui -\# "[#table_test]")
  set_tests_properties(gui-scaled-${factor} PROPERTIES ENVIRONMENT QT_SCALE_FACTOR=${factor})
endforeach()

add_test(NAME install COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/install_test.cmake)

add_subdirectory(bench)
add_subdirectory(fuzz)
