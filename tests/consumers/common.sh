# shellcheck shell=bash
# Sourced by the tests in this folder, which use axial from outside the checkout.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Runs the checkout's own Bazel, printing only results and problems.
bazelw() {
  (cd "$root" && ./bazelw "$1" --noshow_progress --ui_event_filters=-info,-warning "${@:2}")
}

step() {
  echo "-- $*"
}

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# expect_absent WHAT PATTERN FILE fails if a line of FILE matches.
expect_absent() {
  [[ -s $3 ]] || fail "$3 is empty, so it shows nothing about $1"
  if grep -E "$2" "$3"; then fail "found $1"; fi
}

# expect_at_most WHAT BYTES LIMIT
expect_at_most() {
  echo "   $1: $2 bytes (limit $3)"
  (($2 <= $3)) || fail "$1 is too large"
}

# Prints the version that a copy of version.h defines.
version_in() {
  sed -n 's/^#define AXIAL_VERSION "\(.*\)"$/\1/p' "$1"
}

# unpack NAME [BAZEL_OPTION...] leaves the tarball's contents in the new
# working directory $work/NAME.
unpack() {
  step "The tarball for $1"
  bazelw build --show_result=0 "${@:2}" //tools/dist:tarball
  mkdir "$work/$1"
  cd "$work/$1" || exit
  tar -xzf "$root/bazel-bin/tools/dist/axial.tar.gz"
  [[ $(ls) == axial ]] || fail "the tarball's top level is: $(ls)"
}
