# shellcheck shell=bash
# Sourced by the tests that install the Python package outside the checkout.

# shellcheck source=tests/consumers/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../consumers/common.sh"
unset PYTHONPATH
cd "$work" || exit

# check NAME PYTHON REQUIREMENT installs into a new virtual environment NAME, and
# uses the package there.
check() {
  step "pip install: $1"
  "$2" -m venv "$1"
  "$1/bin/pip" install --quiet --no-cache-dir "$3"
  "$1/bin/python" -m doctest "$root/docs/python.md" "$root/docs/ops.md" "$root/docs/indexing.md"

  local package version
  package=$("$1/bin/python" -c 'import axial; print(*axial.__path__)')
  [[ $package == "$work/$1"/* ]] || fail "axial comes from $package"
  [[ -f $package/py.typed && -f $package/_core.pyi ]] || fail "the type stubs are missing"
  [[ -s $package/NOTICES.txt ]] || fail "the licence notices are missing"
  [[ $(nm --dynamic --defined-only --just-symbols "$package"/_core.*so) == PyInit__core ]] ||
    fail "the extension exports more than its entry point"
  version=$("$1/bin/python" -c 'import axial; print(axial.__version__)')
  [[ -d $package/../axial_ops-$version.dist-info ]] || fail "pip did not install version $version"

  if "$1/bin/axial" infer model.onnx 2>message; then fail "onnx is no longer an extra"; fi
  grep -qF "pip install 'axial-ops[onnx]'" message || fail "the extra is not named in: $(<message)"
  "$1/bin/pip" install --quiet 'axial-ops[onnx]'
  "$1/bin/python" - <<'END'
import onnx

onnx.save(onnx.parser.parse_model("""
    <ir_version: 8, opset_import: ["" : 18]>
    twice (float[batch, 3] x) => (float[?, ?] y) { y = Concat<axis = 0>(x, x) }
"""), "model.onnx")
END
  "$1/bin/axial" infer model.onnx >message
  grep -qE 'y: float \[2 ?\* ?batch, 3\]' message || fail "axial infer printed: $(<message)"
  "$1/bin/python" -m doctest "$root/README.md"
}
