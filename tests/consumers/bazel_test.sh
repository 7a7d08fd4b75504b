#!/usr/bin/env bash
# Builds bazel/project against a copy of this checkout, with a plain Bazel: from
# WORKSPACE (with Clang) and MODULE.bazel (with GCC), by path, git and archive.
#
#   bazel_test.sh [headers|quick|full]
#
# Bazel cannot share kernels between the two forms, or with the checkout, so
# `quick` generates them for MODULE.bazel alone and `headers` for neither.
set -euo pipefail

# shellcheck source=tests/consumers/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
depth=${1:-full}
[[ $depth =~ ^(headers|quick|full)$ ]] || fail "usage: bazel_test.sh [headers|quick|full]"
sources=$root/tests/consumers/bazel

# Gets Bazel itself, and the modules that the offline registry serves.
bazelw build --nobuild //ops:absl_status
external=$(bazelw info output_base)/external
install_base=$(bazelw info install_base)
export AXIAL_CACHE=${AXIAL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/axial}
prefix=$AXIAL_CACHE/bazel-$(<"$root/.bazelversion")
binary=$prefix/bin/bazel-real
[[ -x $binary ]] || binary=$prefix/bin/bazel

# The installation's bazelrc names its JDK and its cache, and no build option.
bazel() {
  "$binary" --output_user_root="$prefix/share/bazel" --output_base="$work/output" --nohome_rc \
    --bazelrc="$prefix/bazelrc" "$@"
}
trap 'bazel shutdown; chmod -R u+w "$work"; rm -rf "$work"' EXIT

publish_axial() {
  mkdir "$work/axial"
  git -C "$root" ls-files -z | tar -C "$root" --null -T - -c | tar -C "$work/axial" -x
  tar -C "$work" -czf "$work/axial.tar.gz" axial
  git -C "$work/axial" init --quiet
  git -C "$work/axial" add --all
  git -C "$work/axial" -c user.name=test -c user.email= commit --quiet --message=Snapshot
}

# Fills in the placeholders of a WORKSPACE or MODULE.bazel snippet.
fill_in() {
  sed -e "s|<path>|$work/axial|" -e "s|<git URL>|file://$work/axial|" \
    -e "s|<commit>|$(git -C "$work/axial" rev-parse HEAD)|" \
    -e "s|<archive URL>|file://$work/axial.tar.gz|" \
    -e "s|<integrity>|sha256-$(openssl dgst -sha256 -binary "$work/axial.tar.gz" | base64)|" "$1"
}

# Starts over with nothing fetched, and with the given lines as .bazelrc.
new_project() {
  cd "$work"
  if [[ -d project ]]; then (cd project && bazel clean --expunge); fi
  rm -rf project
  cp -R "$sources/project" project
  cd project
  printf '%s\n' "$@" "build --cxxopt=-std=c++17" \
    "common --noshow_progress --ui_event_filters=-info,-warning,-debug" \
    "build --show_result=0 --sandbox_add_mount_pair=/tmp --distdir=$work" >.bazelrc
}

expect_not_fetched() {
  ls "$work/output/external" >"$work/fetched"
  expect_absent "a needless fetch" "$1" "$work/fetched"
}

check_header_only_use() {
  bazel run //:shapes
  bazel run //ops:own_headers
  expect_not_fetched 'halide|pthreadpool'
}

check_kernels() {
  step "CumSum alone"
  bazel run //:cumsum
  bazel build //checks:empty
  expect_at_most "growth from CumSum" \
    $(($(stat -Lc %s bazel-bin/cumsum) - $(stat -Lc %s bazel-bin/checks/empty))) 1000000
  nm bazel-bin/cumsum >"$work/symbols"
  expect_absent "Halide's runtime" ' halide_' "$work/symbols"
  readelf --dynamic bazel-bin/cumsum >"$work/libraries"
  expect_absent "libHalide" 'Halide' "$work/libraries"
}

check_every_target() {
  step "Every public target, and no development dependency"
  local labels
  mapfile -t labels < <(sed 's/^/@axial/' "$root/tests/consumers/public_labels.txt")
  bazel build --nobuild "${labels[@]}"
  if [[ $depth == full ]]; then bazel run //checks:abseil; fi
  expect_not_fetched 'googletest|benchmark|nanobind|numpy|axial_python|axial.*toolchain'
}

# expect_error TEXT BAZEL_ARGUMENTS...
expect_error() {
  if bazel "${@:2}" 2>"$work/error"; then fail "bazel ${*:2} succeeded"; fi
  grep -qF -- "$1" "$work/error" || fail "expected '$1' in: $(<"$work/error")"
}

check_platforms() {
  step "The target CPU comes from --platforms"
  local toolchain=--extra_toolchains=//checks:any_platform
  bazel aquery "$toolchain" --platforms=//checks:arm64 'deps(//:cumsum)' >"$work/actions"
  grep -q 'arm-64-linux' "$work/actions" || fail "no AArch64 kernel for an AArch64 platform"
  expect_absent "an x86 kernel for an AArch64 platform" 'x86-64-linux' "$work/actions"
  bazel build --nobuild "$toolchain" --platforms=//checks:riscv //:shapes
  expect_error "--platforms names none of them" \
    build --nobuild "$toolchain" --platforms=//checks:riscv //:cumsum
}

check_own_dependencies() {
  step "The project's own Abseil, rules_cc and Halide"
  local name
  for name in com_google_absl rules_cc; do
    cp -RL "$external/$name" "$work/$name"
    mkdir "$work/$name/own"
    echo 'filegroup(name = "own")' >"$work/$name/own/BUILD"
    echo "local_repository(name = \"$name\", path = \"$work/$name\")"
  done >WORKSPACE
  fill_in "$sources/workspace/path.WORKSPACE" >>WORKSPACE
  bazel build --nobuild //checks:abseil @com_google_absl//own @rules_cc//own

  mv "$work/output/external/axial_halide/halide" "$work/own_halide"
  expect_error "must be a Halide 21 installation" \
    build --nobuild --repo_env=AXIAL_HALIDE_ROOT="$work/axial" //:cumsum
  bazel build --nobuild --repo_env=AXIAL_HALIDE_ROOT="$work/own_halide" //:cumsum
  [[ $(realpath "$work/output/external/axial_halide/lib/libHalide.so") == */own_halide/* ]] ||
    fail "AXIAL_HALIDE_ROOT was not used"
}

publish_axial

new_project "common --noenable_bzlmod --repo_env=CC=clang" \
  "common --override_repository=rules_python=$external/rules_python"
for source in archive git path; do
  step "WORKSPACE, by $source"
  fill_in "$sources/workspace/$source.WORKSPACE" >WORKSPACE
  check_header_only_use
done
check_every_target
if [[ $depth == full ]]; then check_kernels; fi
check_platforms
check_own_dependencies

new_project "common --noenable_workspace" \
  "$("$sources/offline_modules.sh" "$work/modules" "$external" "$install_base")"
for source in archive git path; do
  step "MODULE.bazel, by $source"
  fill_in "$sources/module/$source.MODULE.bazel" >MODULE.bazel
  check_header_only_use
done
check_every_target
if [[ $depth != headers ]]; then check_kernels; fi
