#!/usr/bin/env bash
# Builds Sandtable for Windows in build/windows/, and packs it as an installer and a portable zip.
set -euo pipefail
source resources/packaging/common.sh
here=$PWD/resources/packaging/windows
build=$PWD/build/windows
cache=${XDG_CACHE_HOME:-$HOME/.cache}/sandtable/windows
prefix=$cache/prefix
mingw=x86_64-w64-mingw32

make_icon() {
  local size
  mkdir -p "$build/icon"
  for size in 16 24 32 48 256; do
    rsvg-convert -w $size -h $size resources/icons/sandtable.svg -o "$build/icon/$size.png"
  done
  icotool -c -o "$build/sandtable.ico" "$build"/icon/{16,24,32,48}.png -r "$build/icon/256.png"
}

# Copies the DLLs that a file needs, and theirs in turn. Those that are not found here are Windows's own.
add_dlls_of() {
  local name found
  for name in $($mingw-objdump -p "$1" | sed -n 's/^\s*DLL Name: //p'); do
    found=$prefix/bin/$name
    [[ -f $found ]] || found=$($mingw-g++-posix -print-file-name="$name")
    [[ $found == /* && ! -f $stage/$name ]] || continue
    cp "$found" "$stage"
    [[ $found == "$prefix"/* ]] || add_licence_of "$found"
    add_dlls_of "$found"
  done
}

"$here/libraries.sh" "$cache"
[[ $build/sandtable.ico -nt resources/icons/sandtable.svg ]] || make_icon
PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig cmake --preset release -B "$build" --toolchain "$here/toolchain.cmake" \
  --log-level=WARNING -DCMAKE_FIND_ROOT_PATH="$prefix" -DSANDTABLE_ICON="$build/sandtable.ico" >/dev/null
cmake --build "$build" --parallel "$(getconf _NPROCESSORS_ONLN)" --target sandtable sandtable-cli
if [[ $($mingw-nm "$build"/sandtable{,-cli}.exe) == *__mingw_cxa_thread_atexit* ]]; then
  echo "This MinGW destroys a thread's objects after freeing them, so the programs would crash. Use Debian 12's." >&2
  exit 1
fi

begin_stage windows
cp "$build"/sandtable{,-cli}.exe "$stage"
for plugin in platforms/qwindows.dll imageformats/q{gif,jpeg,tiff,webp}.dll; do
  install -D "$prefix/plugins/$plugin" "$stage/plugins/$plugin"
done
for file in "$stage"/*.exe "$stage"/plugins/*/*; do
  add_dlls_of "$file"
done
$mingw-strip "$stage"/*.{exe,dll} "$stage"/plugins/*/*
cp "$prefix"/licences/* "$stage/licences"
rm "$stage"/licences/{catch2,rapidcheck}.txt
# FreeType sets text as it does on Linux, so a name that fits on a page there fits here.
printf '[Paths]\nPlugins = plugins\n[Platforms]\nWindowsArguments = fontengine=freetype\n' >"$stage/qt.conf"

# The uninstaller removes just these files, and the folders if they are then empty.
# shellcheck disable=SC2016 # NSIS fills in the folder.
(cd "$stage" && find . -mindepth 1 -depth -type f -printf 'Delete "%p"\n' -o -printf 'RMDir "%p"\n') |
  sed 's|"\.|"$INSTDIR|; s|/|\\|g' >"$build/installed.nsh"
name=$PWD/build/sandtable-$version-windows
makensis -V2 -DVERSION="$version" -DSTAGE="$stage" -DBUILD="$build" -DOUTPUT="$name-setup.exe" "$here/installer.nsi"
(cd "$stage/.." && cmake -E tar cf "$name.zip" --format=zip "sandtable-$version")
echo "Made $name-setup.exe and $name.zip"
