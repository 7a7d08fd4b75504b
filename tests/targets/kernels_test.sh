#!/usr/bin/env bash
# Reads the compiled kernels of all four instruction sets, without running them.
set -euo pipefail

# shellcheck source=tests/consumers/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../consumers/common.sh"
cd "$root"

step "No kernel refers to anything outside itself"
tools/kernel_objects >"$work/objects"
tools/kernel_objects --platforms=//third_party/toolchains:arm64 >>"$work/objects"
for isa in baseline avx2 avx512 neon; do
  grep "_$isa\.o$" "$work/objects" | xargs llvm-nm-19 --print-file-name >"$work/symbols"
  echo "   $isa: $(grep -c " T axial_kernel_.*_$isa$" "$work/symbols") kernels"
  expect_absent "an undefined symbol" ' [Uvw] ' "$work/symbols"
done

step "NEON kernels leave x18 alone"
grep '_neon\.o$' "$work/objects" | xargs llvm-objdump-19 --disassemble --no-show-raw-insn >"$work/code"
expect_absent "a use of x18" '\b[wx]18\b' "$work/code"

step "NEON kernels are ARMv8.0 vector code"
tools/neon_loops.py check
