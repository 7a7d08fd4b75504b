#!/usr/bin/env bash
# Builds with //:dtypes and //:instruction_sets, and checks the size and the
# refusals of what that gives.
set -euo pipefail

# shellcheck source=tests/consumers/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../consumers/common.sh"
cd "$root"

# expect_output TEXT COMMAND...
expect_output() {
  local output
  output=$("${@:2}" 2>&1) || fail "${*:2} failed: $output"
  [[ $output == "$1" ]] || fail "expected '$1', but got '$output'"
}

# expect_refusal TEXT BAZEL_OPTION
expect_refusal() {
  if bazelw build --nobuild "$2" //tests/targets:float_sum 2>"$work/error"; then fail "$2 was accepted"; fi
  grep -qF -- "$1" "$work/error" || fail "expected '$1' in: $(<"$work/error")"
}

step "Values that make no sense"
expect_refusal "dtypes has 'float33', but must list some of: bool," --//:dtypes=float33
expect_refusal "leaves linux_x86_64 no kernels" --//:instruction_sets=neon

for isa in baseline avx2 avx512; do
  step "A float32 Sum on $isa alone"
  bazelw build --show_result=0 --//:dtypes=float32 --//:instruction_sets="$isa" //tests/targets:{float_sum,empty}
  strip -o "$work/$isa" bazel-bin/tests/targets/float_sum
  strip -o "$work/empty" bazel-bin/tests/targets/empty
  expect_at_most growth $(($(stat -c %s "$work/$isa") - $(stat -c %s "$work/empty"))) 200000
done

step "What was left out"
expect_output summed "$work/baseline"
expect_output "ReduceSum: input dtype is float64, but must be in this build's --@axial//:dtypes=float32" \
  "$work/baseline" float64
expect_output summed env AXIAL_ISA=baseline qemu-x86_64 -cpu Haswell,check=off "$work/avx2"
expect_output "ReduceSum: this CPU has none of the sets in --@axial//:instruction_sets=avx2, but must have one" \
  qemu-x86_64 -cpu qemu64,check=off "$work/avx2"

step "Softmax, TopK and Sample keep their bits"
bazelw run //examples/web:logits | grep digest >"$work/full"
bazelw run --//:dtypes=float32 --//:instruction_sets=baseline //examples/web:logits | grep digest >"$work/chosen"
diff "$work/full" "$work/chosen" || fail "the digests differ"
