#!/usr/bin/env bash
# Misuse of a constexpr shape must fail to compile, and name the mistake.
#
#   misuse_test.sh COMPILER
set -euo pipefail

compiler=$1
ln -s "$PWD" "$TEST_TMPDIR/axial"

compile() {
  {
    printf '#include "axial/%s"\n' ops/shape/{arg,flatten,reshape,scan,squeeze,transpose,unsqueeze}.h
    echo "using namespace axial;"
    echo "constexpr Shape kShape = *$1;"
  } | "$compiler" -std=c++17 -fsyntax-only -I "$TEST_TMPDIR" -x c++ - 2>&1
}

# Otherwise a typo would pass for a refusal.
compile 'InferTransposeShape(Shape{2, 3}, {1, 0}); static_assert(kShape == Shape{3, 2})'

status=0
while read -r mistake expression; do
  if output=$(compile "$expression"); then
    echo "$expression compiles"
    status=1
  elif ! grep -qE "(error|note): .*non-.{0,3}constexpr.*$mistake" <<<"$output"; then
    echo "$expression does not name $mistake: $output"
    status=1
  fi
done <<'CASES'
AxisIsOutOfRange       InferScanShape(Shape{2, 3}, 2)
AxisIsOutOfRange       InferFlattenShape(Shape{2, 3}, -3)
AxisIsRepeated         InferReduceShape(Shape{2, 3}, {1, -1})
AxisIsRepeated         InferUnsqueezeShape(Shape{2}, {0, 0})
PermIsNotAPermutation  InferTransposeShape(Shape{2, 3}, {0})
ExtentsDoNotFitTheOp   InferArgShape(Shape{2, 0}, 1)
ExtentsDoNotFitTheOp   InferSqueezeShape(Shape{2, 3}, {0})
ExtentsDoNotFitTheOp   InferReshapeShape(Shape{2, 3}, {4, -1})
CASES
exit "$status"
