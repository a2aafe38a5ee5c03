#!/usr/bin/env bash
# Checks that MinGW compiles the modules that use no Qt. It needs only the headers of their libraries.
set -euo pipefail
headers=build/mingw-headers
mkdir -p $headers
ln -sf /usr/include/{boost,fmt,glpk.h} $headers

for module in geometry expr model recognition rules planning play; do
  find "src/$module" -name '*.cpp' -printf '#include "%p"\n' | sort |
    x86_64-w64-mingw32-g++-posix -std=c++20 -fsyntax-only -Wall -Wextra -Wconversion -Wno-sign-conversion \
      -Wno-missing-field-initializers -Werror -DSANDTABLE_VERSION='"0"' -Iinclude -Isrc -isystem $headers -x c++ -
done
echo "The core compiles for Windows."
