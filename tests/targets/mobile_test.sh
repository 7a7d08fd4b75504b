#!/usr/bin/env bash
# Checks what a Linux machine can of Android, macOS and iOS.
#
#   tests/targets/mobile_test.sh [quick]
#
# `quick` only reads sample kernels. The rest installs Zig from PyPI, for its
# macOS headers and linker.
set -euo pipefail

# shellcheck source=tests/consumers/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../consumers/common.sh"
cd "$root"
[[ $* =~ ^(quick)?$ ]] || fail "usage: mobile_test.sh [quick]"

# Left to itself, LLVM uses x18 in both.
samples=(//generators/index:mirror_objects //generators/reduce:compensated_sum_objects)

# Sets `objects` to the samples' files for a platform.
generate() {
  bazelw build --show_result=0 --platforms="$1" "${samples[@]}"
  mapfile -t objects < <(bazelw cquery --output=files --platforms="$1" "set(${samples[*]})" | sort)
}

# check PLATFORM FORMAT SYMBOL_PREFIX [APPLE_PLATFORM]
check() {
  step "Sample kernels for $1"
  generate "//tests/targets:$1"
  llvm-objdump-19 --disassemble --no-show-raw-insn "${objects[@]}" >"$work/code"
  [[ $(grep -c "file format $2$" "$work/code") == "${#objects[@]}" ]] || fail "an object is not $2"
  expect_absent "a use of x18" '\b[wx]18\b' "$work/code"
  llvm-nm-19 "${objects[@]}" >"$work/symbols"
  expect_absent "an undefined symbol" ' [Uvw] ' "$work/symbols"
  grep -q " T $3axial_kernel_.*_argv$" "$work/symbols" || fail "no kernel is named $3axial_kernel_*"
  if (($# > 3)); then
    llvm-objdump-19 --macho --private-headers "${objects[@]}" >"$work/headers"
    [[ $(grep -ciE "platform $4$|LC_VERSION_MIN_$4" "$work/headers") == "${#objects[@]}" ]] ||
      fail "an object is not marked for $4"
  fi
}

# So Linux's tests run the very code that Android gets.
expect_same_as() {
  local theirs=("${objects[@]}") i
  generate "$1"
  for i in "${!theirs[@]}"; do cmp "${theirs[i]}" "${objects[i]}"; done
}

check android_aarch64 elf64-littleaarch64 ''
expect_same_as //third_party/toolchains:arm64
check android_x86_64 elf64-x86-64 ''
expect_same_as //third_party/toolchains:x86_64_clang
check macos_aarch64 'mach-o arm64' _ macos
check macos_x86_64 'mach-o 64-bit x86-64' _ macos
check ios_aarch64 'mach-o arm64' _ ios
if (($#)); then exit 0; fi

step "Android's kernels under qemu, in a program for glibc"
bazelw build --show_result=0 --platforms=//tests/targets:android_aarch64 --platform_suffix=android \
  --extra_toolchains=//tests/targets:glibc_for_android --//:dtypes=float32 //tests/targets:float_sum
[[ $(qemu-aarch64 -cpu cortex-a53 -L /usr/aarch64-linux-gnu bazel-bin/tests/targets/float_sum) == summed ]] ||
  fail "the sum is wrong"

step "A macOS program links, and the pool compiles"
zig=${AXIAL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/axial}/zig
[[ -d $zig/ziglang ]] || python3 -m pip install --quiet --target "$zig" ziglang==0.17.0
# Zig would first build its C++ library for a link that names it.
cat >"$zig/zig-macos-cc" <<EOF
#!/usr/bin/env bash
export ZIG_GLOBAL_CACHE_DIR=$zig/cache ZIG_LOCAL_CACHE_DIR=$zig/cache
if [[ \$* =~ \.cc\ |-xc\+\+ ]]; then driver=c++; else driver=cc; fi
exec $zig/ziglang/zig "\$driver" -target aarch64-macos "\${@/#-lstdc++/-lc}"
EOF
chmod +x "$zig/zig-macos-cc"
ln -sf "$(command -v llvm-ar-19)" "$zig/zig-macos-ar"
mkdir -p "$zig/cache"
bazelw build --show_result=0 --platforms=//tests/targets:macos_aarch64 --platform_suffix=macos --noforce_pic \
  --repo_env=PATH="$PATH:$zig" --extra_toolchains=@axial_macos_toolchain//:toolchain \
  --sandbox_writable_path="$zig/cache" --//:dtypes=float32 //tests/targets:float_sum //runtime/pool:thread_pool
llvm-objdump-19 --macho --private-headers bazel-bin/tests/targets/float_sum >"$work/headers"
grep -qE 'ARM64 .* EXECUTE' "$work/headers" || fail "it is not an arm64 program"
grep -q LC_CODE_SIGNATURE "$work/headers" || fail "it is not signed"
[[ $(grep -o '[^/ ]*\.dylib' "$work/headers") == libSystem.B.dylib ]] || fail "it needs more than libSystem"
llvm-objdump-19 --disassemble --no-show-raw-insn bazel-bin/tests/targets/float_sum >"$work/code"
grep -q '<_axial_kernel_sum_rows_float32_float32_neon>' "$work/code" || fail "it lacks the kernel"
expect_absent "a use of x18" '\b[wx]18\b' "$work/code"
