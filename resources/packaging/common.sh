# What the Linux archive and the Windows packages share. Their scripts run in the project's top folder.
# shellcheck shell=bash

version=$(sed -n 's/^project(Sandtable VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)

# Begins the folder that is packed, with all that is the same on every system, and sets `stage` to its path.
begin_stage() {
  stage=$PWD/build/stage-$1/sandtable-$version
  rm -rf "$stage"
  mkdir -p "$stage"/{fonts,licences}
  cp -r README.md docs rulesets resources/examples "$stage"
  cp /usr/share/fonts/opentype/inter/Inter-{Regular,Italic,Medium,SemiBold,Bold,BoldItalic}.otf \
    /usr/share/fonts/truetype/dejavu/DejaVuSans{,Mono}.ttf "$stage/fonts"
  cp /usr/share/common-licenses/{Apache-2.0,GPL-2,GPL-3,LGPL-2.1,LGPL-3} "$stage/licences"
  add_licence_of /usr/share/fonts/opentype/inter/Inter-Regular.otf /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf \
    /usr/include/boost/version.hpp
}

# Copies the licence of the Debian package that holds each file. dpkg may know /usr/lib as /lib.
add_licence_of() {
  local file package
  for file in "$@"; do
    file=$(realpath "$file")
    package=$(dpkg-query -S "*${file#/usr}" | sed -n '1s/[:,].*//p')
    cp "/usr/share/doc/$package/copyright" "$stage/licences/$package.txt"
  done
}
