#!/usr/bin/env bash
# Compares whole-model inference with its peers, against real runs. See --help.
#
# The first run installs the peers and exports the models under $AXIAL_CACHE,
# and downloads the others from Hugging Face. To measure a package that is
# already built, name its directory in $AXIAL_PACKAGE.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cache=${AXIAL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/axial}
venv=$cache/inference-venv
requirements=$root/benchmarks/inference/requirements.txt

if ! cmp --silent "$requirements" "$venv/installed"; then
  python3 -m venv "$venv"
  "$venv/bin/pip" install --requirement "$requirements" >&2
  cp "$requirements" "$venv/installed"
fi
if [[ -z ${AXIAL_PACKAGE:-} ]]; then
  (cd "$root" && ./bazelw build --show_result=0 //bindings/python:package)
  AXIAL_PACKAGE=$(realpath "$root/bazel-bin/bindings/python/package")
fi
export OMP_NUM_THREADS=1 PYTHONPATH=$AXIAL_PACKAGE:$root:$root/tests/python
# ONNX Runtime's script dumps a model on which it fails into the current folder.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
"$venv/bin/python" -m benchmarks.inference --cache "$cache/inference-models" "$@"
