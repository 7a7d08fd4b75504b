#!/usr/bin/env bash
# Compiles the tarball's headers without warnings, under GCC and Clang, as C++17
# and C++20.
#
#   headers_test.sh [quick|full]
#
# `full` compiles each header alone in all four ways. `quick` compiles them
# together in all four, and those at the top of ops/ alone in one.
set -euo pipefail

# shellcheck source=tests/consumers/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
depth=${1:-full}
[[ $depth =~ ^(quick|full)$ ]] || fail "usage: headers_test.sh [quick|full]"

bazelw build --show_result=0 //tools/dist:tarball
abseil=$(bazelw info output_base)/external/com_google_absl
tar -C "$work" -xzf "$root/bazel-bin/tools/dist/axial.tar.gz"
cd "$work"

mkdir alone
(cd axial/include && find axial -name '*.h' | sort) >headers
while read -r header; do
  echo "#include \"$header\"" | tee -a together.cc >"alone/${header//\//_}.cc"
done <headers

for compiler in clang++ g++; do
  for standard in c++17 c++20; do
    files=(together.cc)
    if [[ $depth == full ]]; then
      files+=(alone/*)
    elif [[ "$compiler $standard" == "clang++ c++17" ]]; then
      mapfile -t -O 1 files < <(grep -E '^axial/(ops/)?[^/]+$' headers | sed 's|/|_|g; s|.*|alone/&.cc|')
    fi
    step "$compiler -std=$standard: $(wc -l <headers) headers in ${#files[@]} files"
    printf '%s\n' "${files[@]}" | xargs -P "$(nproc)" -n 1 "$compiler" -std="$standard" -fsyntax-only \
      -Wall -Wextra -Werror -fno-exceptions -fno-rtti -I axial/include -isystem "$abseil"
  done
done
