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

# Each folder of tests is one program, test-<folder>.
function(sandtable_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_executable(test-${folder} ${sources})
    target_link_libraries(test-${folder} PRIVATE sandtable_test_support ${ARGN})
    sandtable_precompile(test-${folder} support/catch.hpp)
    if(NOT folder STREQUAL "core")
      add_dependencies(test-${folder} sandtable-cli)
    endif()
    add_test(NAME ${folder} COMMAND test-${folder})
  endif()
endfunction()

sandtable_tests(core)
sandtable_tests(io sandtable_workspace sandtable_fuzz_readers PkgConfig::libzip)
foreach(folder gui umpire designer armies)
  sandtable_tests(${folder} sandtable_gui Qt6::Test)
endforeach()
include(designer/checks.cmake)

foreach(factor 1.5 2)
  add_test(NAME gui-scaled-${factor} COMMAND test-gui -\# "[#table_test]")
  set_tests_properties(gui-scaled-${factor} PROPERTIES ENVIRONMENT QT_SCALE_FACTOR=${factor})
endforeach()

add_test(NAME install COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/install_test.cmake)

add_subdirectory(bench)
add_subdirectory(fuzz)
