#!/usr/bin/env bash
# Builds Sandtable's libraries for Windows from Debian's source packages, into CACHE/prefix.
# A library is built again only when its options here change.
# usage: libraries.sh CACHE
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
cache=$1
prefix=$cache/prefix
mkdir -p "$prefix" "$cache"/{apt/lists/partial,source,built}

# Qt's base must be of this system's release, whose moc and rcc build it. The rest is Debian 13's on any system.
this_release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
newer_release=trixie

# apt with source lists of its own, from the system's mirror, so that the system's settings stay as they are.
apt_sources() {
  apt-get -qq -o Dir::Etc::SourceList="$cache/apt/sources.list" -o Dir::Etc::SourceParts=- \
    -o Dir::State::Lists="$cache/apt/lists" -o Dir::Cache="$cache/apt" -o APT::Sandbox::User="$(id -un)" "$@"
}

refresh_sources() {
  local mirror
  # shellcheck disable=SC2016 # apt fills in the field.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' "Codename: $this_release" | sed -n 1p)
  [[ -n $mirror ]] || { echo "apt knows no Debian mirror. Run apt-get update, and try again." >&2 && exit 2; }
  printf "deb-src $mirror %s main\n" "$this_release" "$newer_release" | sort -u >"$cache/apt/sources.list"
  apt_sources update
}

# Debian 13's Qt Svg compiles against Qt 6.4, given the build files that 6.4 expects.
fit_svg_to_older_base() {
  sed -i "s/_VERSION \"6[.0-9]*\"/_VERSION \"$(qmake6 -query QT_VERSION)\"/" .cmake.conf
  sed -i '/^qt_internal_project_setup/d' CMakeLists.txt
  sed -i 's/^qt_internal_add_module(Svg$/& GENERATE_CPP_EXPORTS GENERATE_PRIVATE_CPP_EXPORTS/' src/svg/CMakeLists.txt
  echo 'add_subdirectory(svg)' >src/CMakeLists.txt
  # shellcheck disable=SC2016 # Perl fills in the folder.
  echo '%modules = ("QtSvg" => "$basedir/src/svg"); %moduleheaders = ();' >sync.profile
}

# Changes the source in the current folder, where MinGW or an older Qt needs it.
adjust() {
  case $1 in
    # Its own pthread functions for Windows would clash with MinGW's.
    apriltag) sed -i 's/ifdef _WIN32/ifdef _MSC_VER/' common/pthreads_cross.[ch] ;;
    qt6-svg) [[ $(qmake6 -query QT_VERSION) != 6.4.* ]] || fit_svg_to_older_base ;;
  esac
}

# Unpacks a source package, with Debian's patches, into source/PACKAGE.
fetch() {
  local package=$1 release=$2 download=$cache/download
  [[ ! -d $cache/source/$package ]] || return 0
  rm -rf "$download" && mkdir "$download"
  refresh_sources
  (cd "$download" && apt_sources source "$package/$release" >/dev/null)
  (cd "$download"/*/ && adjust "$package")
  mv "$download"/*/ "$cache/source/$package"
  rm -rf "$download"
}

# library PACKAGE RELEASE [CMAKE OPTION...]
# Where a folder here has the package's name, its CMakeLists.txt builds the package.
library() {
  local package=$1 release=$2 options=("${@:3}")
  local source=$cache/source/$package build=$cache/build/$package stamp=$cache/built/$package
  local recipe="$release ${options[*]}" project=$source
  if [[ -d $here/$package ]]; then
    project=$here/$package
    recipe+=$(cat "$project"/*)
  fi
  [[ ! -f $stamp || $(<"$stamp") != "$recipe" ]] || return 0

  echo "Building $package for Windows"
  fetch "$package" "$release"
  cmake -S "$project" -B "$build" -G Ninja --toolchain "$here/toolchain.cmake" --log-level=WARNING -Wno-dev \
    --no-warn-unused-cli -DSOURCE="$source" -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF \
    -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_FIND_ROOT_PATH="$prefix" "${options[@]}"
  cmake --build "$build" --parallel "$(getconf _NPROCESSORS_ONLN)"
  cmake --install "$build" >/dev/null
  install -D -m 644 "$source/debian/copyright" "$prefix/licences/$package.txt"
  echo "$recipe" >"$stamp"
  rm -rf "$build"
}

# pkg-config must not offer this system's libraries.
export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig
# The libraries' warnings are their authors' business, and would hide an error.
export CFLAGS=-w CXXFLAGS=-w

# Debian's source lacks the headers for graphics tablets, and Sandtable uses none of the rest.
qt_left_out=(tabletevent sql dbus xml concurrent vulkan ssl schannel dnslookup networkdiskcache mdiarea dial lcdnumber
  wizard columnview undoview textodfwriter tuiotouch style_windowsvista direct2d1_1 system_zlib)
qt_options=("${qt_left_out[@]/#/-DFEATURE_}")
library qt6-base "$this_release" -DBUILD_SHARED_LIBS=ON -DQT_QMAKE_TARGET_MKSPEC=win32-g++ -DINPUT_opengl=no \
  -DFEATURE_optimize_size=ON "${qt_options[@]/%/=OFF}"
library qt6-svg "$newer_release" -DBUILD_SHARED_LIBS=ON -DCMAKE_CXX_FLAGS="-DQT_USE_QSTRINGBUILDER -DQT_NO_COMPRESS"
library libwebp "$newer_release" -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,WEBPMUX,EXTRAS}=OFF \
  -DBUILD_SHARED_LIBS=ON
library tiff "$newer_release" -DBUILD_SHARED_LIBS=ON -Dtiff-{tools,tests,contrib,docs}=OFF -Dcxx=OFF -Dwebp=OFF
# Qt cannot use WebP's own CMake package, and finds the library without it.
library qt6-imageformats "$this_release" -DBUILD_SHARED_LIBS=ON -DFEATURE_system_{webp,tiff}=ON \
  -DCMAKE_DISABLE_FIND_PACKAGE_WebP=ON

# Only a decoder is built for HEIC. Both are DLLs so that they can be replaced, as the LGPL asks.
library libde265 "$newer_release" -DBUILD_SHARED_LIBS=ON -DENABLE_{SDL,DECODER,ENCODER}=OFF
library libheif "$newer_release" -DBUILD_SHARED_LIBS=ON -DENABLE_PLUGIN_LOADING=OFF -DBUILD_DOCUMENTATION=OFF \
  -DWITH_{X265,X264,OpenH264_DECODER,AOM_DECODER,AOM_ENCODER,LIBSHARPYUV,EXAMPLES,GDK_PIXBUF}=OFF

library libzip "$newer_release" -DBUILD_{TOOLS,REGRESS,OSSFUZZ,EXAMPLES,DOC}=OFF \
  -DENABLE_{COMMONCRYPTO,GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO,BZIP2,LZMA,ZSTD}=OFF
library apriltag "$newer_release" -DBUILD_{EXAMPLES,PYTHON_WRAPPER}=OFF
library cminpack "$newer_release" -DBUILD_SHARED_LIBS=ON -DBUILD_EXAMPLES=OFF -DUSE_BLAS=OFF -DCMINPACK_LIB_INSTALL_DIR=lib
library glpk "$newer_release"
library qr-code-generator "$newer_release"
library fmtlib "$newer_release" -DFMT_{TEST,DOC}=OFF
library spdlog "$newer_release" -DSPDLOG_FMT_EXTERNAL=ON -DSPDLOG_BUILD_EXAMPLE=OFF
library nlohmann-json3 "$newer_release" -DJSON_BuildTests=OFF

# For the tests alone.
library catch2 "$this_release" -DCATCH_INSTALL_DOCS=OFF
library rapidcheck "$this_release"

# Sandtable uses only Boost's headers, which are the same on every system.
ln -sfn /usr/include/boost "$prefix/include/boost"
