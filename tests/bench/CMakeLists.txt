# GEOS is only the benchmark's baseline, so the rest builds without it.
find_package(GEOS 3.11 QUIET)
if(GEOS_FOUND)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(sandtable-bench EXCLUDE_FROM_ALL ${sources} ../support/rush.cpp)
  target_include_directories(sandtable-bench PRIVATE ..)
  target_compile_definitions(sandtable-bench PRIVATE SANDTABLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(sandtable-bench PRIVATE sandtable_gui GEOS::geos_c)
endif()
