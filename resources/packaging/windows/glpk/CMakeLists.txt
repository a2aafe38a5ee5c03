# GLPK comes with no CMake project.
cmake_minimum_required(VERSION 3.25)
project(glpk LANGUAGES C)
find_package(ZLIB REQUIRED)

set(folders amd api bflib colamd draft env intopt minisat misc mpl npp proxy simplex)
list(TRANSFORM folders PREPEND ${SOURCE}/src/)
list(TRANSFORM folders APPEND /*.c OUTPUT_VARIABLE patterns)
file(GLOB sources ${patterns})
list(FILTER sources EXCLUDE REGEX "/main\\.c$")

add_library(glpk ${sources})
target_include_directories(glpk PRIVATE ${SOURCE}/src ${folders})
target_compile_definitions(glpk PRIVATE __WOE__=1 TLS=_Thread_local)
target_link_libraries(glpk PRIVATE ZLIB::ZLIB)
install(TARGETS glpk)
install(FILES ${SOURCE}/src/glpk.h TYPE INCLUDE)
