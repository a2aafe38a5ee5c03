# Each library is found by its own CMake package where it has one, so that vcpkg or Homebrew can supply it.
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Network Widgets Svg PrintSupport)
if(POLICY CMP0167 AND NOT CMAKE_CROSSCOMPILING) # Boost's own package. The build for Windows has only its headers.
  cmake_policy(SET CMP0167 NEW)
endif()
find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(spdlog REQUIRED)
find_package(libzip REQUIRED) # On Debian it needs zipcmp, zipmerge and ziptool too.
find_package(libheif REQUIRED)
find_package(apriltag REQUIRED)
find_package(CMinpack REQUIRED)
find_package(mimalloc QUIET)

# Before version 1.3.8 the package gives only variables.
if(NOT TARGET cminpack::cminpack)
  add_library(cminpack::cminpack INTERFACE IMPORTED)
  target_include_directories(cminpack::cminpack INTERFACE ${CMINPACK_INCLUDE_DIRS})
  target_link_libraries(cminpack::cminpack INTERFACE ${CMINPACK_LIBRARY})
endif()

# The target sandtable::<name>, for a library that has no package.
function(sandtable_find_plain name header)
  find_path(${name}_include ${header} PATH_SUFFIXES ${name} REQUIRED)
  find_library(${name}_library NAMES ${ARGN} REQUIRED)
  add_library(sandtable::${name} INTERFACE IMPORTED)
  target_include_directories(sandtable::${name} INTERFACE ${${name}_include})
  target_link_libraries(sandtable::${name} INTERFACE ${${name}_library})
endfunction()

sandtable_find_plain(glpk glpk.h glpk)
sandtable_find_plain(qrcodegen qrcodegen.hpp qrcodegencpp nayuki-qr-code-generator)
