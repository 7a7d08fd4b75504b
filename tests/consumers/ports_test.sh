#!/usr/bin/env bash
# Builds the tarballs for Windows and WebAssembly, and uses each with its plain
# compiler.
set -euo pipefail

# shellcheck source=tests/consumers/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
sources=$root/tests/consumers/static
cumsum=$root/tests/consumers/bazel/project/cumsum.cc
# Only Debian's own Node finds Emscripten's modules unaided.
export NODE_PATH=/usr/share/nodejs

check_contents() {
  find axial -type f | sort | diff "$work/layout" - || fail "the layout is not Linux's"
  expect_at_most libaxial.a "$(stat -c %s axial/lib/libaxial.a)" 16000000
  llvm-nm-19 --extern-only axial/lib/libaxial.a >symbols 2>/dev/null
  expect_absent "a symbol of Halide's runtime, Abseil or a thread library" ' halide_|absl| pthread' symbols
  read -ra flags < <(pkg-config --cflags --libs axial/lib/pkgconfig/axial.pc)
}

unpack x86-64
find axial -type f | sort >"$work/layout"

unpack windows --config=windows
check_contents
bash -e "$sources/windows.txt"
for isa in baseline avx2 avx512; do
  grep -q " T axial_kernel_.*_$isa$" symbols || fail "no kernel for $isa"
  AXIAL_ISA=$isa "$root/tools/wine" example.exe
done
x86_64-w64-mingw32-g++ -std=c++17 -static "$cumsum" "${flags[@]}" -o cumsum.exe
"$root/tools/wine" cumsum.exe

unpack wasm --config=wasm
check_contents
bash -e "$sources/wasm.txt"
em++ -std=c++17 -msimd128 -sSINGLE_FILE -sEXIT_RUNTIME "$cumsum" "${flags[@]}" -o cumsum.js
node cumsum.js

# This PATH has every program but the two compilers.
step "A missing toolchain names its package"
mkdir "$work/bin"
find /usr/bin -mindepth 1 ! -name 'x86_64-w64-*' ! -name 'em*' -exec ln -s -t "$work/bin" {} +
for entry in "windows g++-mingw-w64-x86-64-posix" "wasm emscripten"; do
  read -r config package <<<"$entry"
  if bazelw build --nobuild --config="$config" --repo_env=PATH="$work/bin" //ops:status 2>"$work/error"; then
    fail "--config=$config needs no compiler"
  fi
  grep -qF "apt-get install $package" "$work/error" || fail "expected $package in: $(<"$work/error")"
done
