#!/usr/bin/env bash
# Builds the Python module and runs generate.py with these arguments.
#
# The first run installs transformers under $AXIAL_CACHE, beside the benchmarks'
# environment, whose PyTorch it borrows. It also downloads the model.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${AXIAL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/axial}
venv=$cache/generate-venv
packages() { "$1/bin/python" -c 'import site; print(site.getsitepackages()[0])'; }

# This builds the module, and installs that environment if it is missing.
"$root/benchmarks/run.sh" --help >/dev/null
[[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
packages "$cache/benchmarks-venv" >"$(packages "$venv")/benchmarks.pth"
"$venv/bin/pip" install --quiet --disable-pip-version-check transformers==5.27.1
PYTHONPATH=${AXIAL_PACKAGE:-$root/bazel-bin/bindings/python/package} \
  exec "$venv/bin/python" "$root/examples/generate.py" "$@"
