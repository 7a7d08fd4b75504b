#!/usr/bin/env bash
# Checks what users rely on: the public Bazel labels, the version number, what
# later Bazels refuse, and that each snippet in the docs is a file that tests build.
set -euo pipefail

# shellcheck source=tests/consumers/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
cd "$root"

step "Public Bazel labels"
bazelw query 'attr(visibility, "//visibility:public", kind("cc_library|alias", //...))' | LC_ALL=C sort >"$work/labels"
diff -u tests/consumers/public_labels.txt "$work/labels" ||
  fail "the public labels changed. Record a new one in public_labels.txt; never remove one."

step "One version number"
version=$(version_in ops/version.h)
parts=$(sed -n 's/^#define AXIAL_VERSION_[A-Z]* //p' ops/version.h | paste -sd .)
[[ $parts == "$version" ]] || fail "ops/version.h has both $version and $parts"
grep -qxF "    version = \"$version\"," MODULE.bazel || fail "MODULE.bazel is not at $version"

step "Nothing that Bazel 8 or 9 is known to refuse"
bazelw query --output=label_kind //... >"$work/rules"
expect_absent "a rule that Bazel 9 does not have built in" '^(sh|py|java|proto)_[a-z]+ rule' "$work/rules"
expect_absent "an Abseil that breaks Bazel 8's \`mod graph\`" '"abseil-cpp", version = "20240722\.0"' MODULE.bazel

# A line <!-- PATH --> marks the fenced block after it as a copy of that file.
step "Snippets in the docs"
grep -noE '^<!-- tests/consumers/[^ ]+' docs/*.md >"$work/snippets"
while IFS=': ' read -r page line _ file; do
  tail -n "+$((line + 2))" "$page" | sed -n '/^```/,$!p' | diff -u "$file" - ||
    fail "$page:$line differs from $file"
done <"$work/snippets"
