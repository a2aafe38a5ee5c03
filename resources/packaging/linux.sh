#!/usr/bin/env bash
# Packs the programs of build/ with their libraries, into an archive that runs wherever the C library is as new as here.
set -euo pipefail
source resources/packaging/common.sh
begin_stage linux

qt_plugins=$(qmake6 -query QT_INSTALL_PLUGINS)
for plugin in platforms/libq{xcb,offscreen}.so imageformats/libq{gif,jpeg,tiff,webp}.so \
  platforminputcontexts/lib{compose,ibus}platforminputcontextplugin.so printsupport/libcupsprintersupport.so; do
  install -D "$qt_plugins/$plugin" "$stage/plugins/$plugin"
done
install -s build/sandtable build/sandtable-cli "$stage"
printf '[Paths]\nPlugins = plugins\n' >"$stage/qt.conf"

# The C library must be the system's own, which its loader and its look-ups of users and hosts belong to.
mkdir "$stage/lib"
ldd "$stage"/sandtable{,-cli} "$stage"/plugins/*/* | sed -n 's/.* => \(\/[^ ]*\) .*/\1/p' | sort -u |
  grep -vE '/lib(c|m|mvec|dl|rt|pthread|resolv)\.so' | while read -r library; do
  cp "$library" "$stage/lib"
  add_licence_of "$library"
done
add_licence_of /usr/include/nlohmann/json.hpp

# An RPATH, unlike a RUNPATH, also serves the libraries' own libraries and the plugins.
# shellcheck disable=SC2016 # The loader fills in the origin.
patchelf --force-rpath --set-rpath '$ORIGIN/lib' "$stage"/sandtable{,-cli}

archive=build/sandtable-$version-linux-$(uname -m).tar.gz
tar -C "$stage/.." --owner=0 --group=0 -czf "$archive" "sandtable-$version"
echo "Made $archive"
