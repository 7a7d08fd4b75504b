#!/usr/bin/env bash
# Builds the tarball for x86-64 and AArch64, and uses each with neither Bazel
# nor Halide.
set -euo pipefail

# shellcheck source=tests/consumers/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
sources=$root/tests/consumers/static
program_sources=$root/tests/consumers/bazel/project

check_library() {
  expect_at_most libaxial.a "$(stat -c %s axial/lib/libaxial.a)" 16000000
  "${tools}nm" --extern-only axial/lib/libaxial.a >symbols 2>/dev/null
  expect_absent "a symbol of Halide's runtime" ' halide_' symbols
  expect_absent "a symbol of Abseil" 'absl|Absl' symbols
  expect_absent "a symbol of pthreadpool" ' pthreadpool_' symbols
  # This links only if all of it is position-independent and nothing is missing.
  "${tools}g++" -shared -Wl,--no-undefined,-z,text,--fatal-warnings \
    -Wl,--whole-archive axial/lib/libaxial.a -Wl,--no-whole-archive -pthread -o whole.so
  # The C API needs no C++ runtime.
  "${tools}gcc" -I axial/include axial/share/axial/example.c axial/lib/libaxial.a -lm -o plain
}

check_pkg_config() {
  CC="${tools}gcc -pedantic -Wall -Wextra -Werror" bash -e "$sources/pkg_config.txt"
  "${emulator[@]}" ./example
  [[ $(pkg-config --modversion axial/lib/pkgconfig/axial.pc) == "$(version_in "$root/ops/version.h")" ]] ||
    fail "axial.pc has the wrong version"
}

check_cmake() {
  mkdir project
  cp "$sources/CMakeLists.txt" axial/share/axial/example.c "$program_sources"/{cumsum,shapes}.cc project
  CC=${tools}gcc CXX=${tools}g++ cmake -S project -B build --log-level=WARNING -DCMAKE_PREFIX_PATH="$PWD/axial" \
    -DCMAKE_CXX_FLAGS="-Wall -Wextra -Werror -fno-exceptions -fno-rtti" >/dev/null
  cmake --build build --parallel "$(nproc)" >/dev/null
  local program
  for program in example cumsum shapes; do "${emulator[@]}" "build/$program"; done
}

check_neighbours() {
  step "Beside another Halide library, and the system's Abseil and pthreadpool"
  local halide abseil
  halide=$(bazelw info output_base)/external/axial_halide
  read -ra abseil < <(pkg-config --libs absl_status absl_statusor)
  g++ -std=c++17 -isystem "$halide/include" "$sources/other_generator.cc" \
    -L "$halide/lib" -Wl,-rpath,"$halide/lib" -lHalide -o generator
  ./generator
  g++ -std=c++17 -I . -I axial/include -isystem "$halide/include" "$sources/neighbours.cc" \
    -Wl,--whole-archive axial/lib/libaxial.a squares.a -Wl,--no-whole-archive \
    "${abseil[@]}" -lpthreadpool -ldl -pthread -o neighbours
  ./neighbours
}

tools='' emulator=()
unpack x86-64
check_library
check_pkg_config
check_cmake
check_neighbours

tools=aarch64-linux-gnu- emulator=(qemu-aarch64 -cpu cortex-a53 -L /usr/aarch64-linux-gnu)
unpack aarch64 --config=arm64
check_library
check_pkg_config
check_cmake
