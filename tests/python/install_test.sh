#!/usr/bin/env bash
# Installs a wheel, and the checkout's last commit by its git URL, each into a
# new virtual environment, and runs the docs' examples there.
set -euo pipefail

# shellcheck source=tests/consumers/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../consumers/common.sh"
unset PYTHONPATH
cd "$work"

# check NAME REQUIREMENT
check() {
  step "pip install, from a $1"
  python3 -m venv "$1"
  "$1/bin/pip" install --quiet "$2"
  "$1/bin/python" -m doctest "$root/docs/python.md" "$root/docs/ops.md" "$root/docs/indexing.md"

  local package version
  package=$(echo "$1"/lib/*/site-packages/axial)
  [[ -f $package/py.typed && -f $package/_core.pyi ]] || fail "the type stubs are missing"
  [[ -s $package/NOTICES.txt ]] || fail "the licence notices are missing"
  [[ $(nm --dynamic --defined-only --just-symbols "$package"/_core.*so) == PyInit__core ]] ||
    fail "the extension exports more than its entry point"
  version=$("$1/bin/python" -c 'import axial; print(axial.__version__)')
  [[ -d $package/../axial_ops-$version.dist-info ]] || fail "pip did not install version $version"
}

python3 -m pip wheel --quiet --no-deps --wheel-dir . "$root"
check wheel ./axial_ops-*.whl
check git-url "git+file://$root"
