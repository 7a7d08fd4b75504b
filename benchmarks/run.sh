#!/usr/bin/env bash
# Builds the Python module and races it against its peers, which the first run
# installs under $AXIAL_CACHE. See --help.
#
# To time a package that is already built, name its directory in $AXIAL_PACKAGE.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=${AXIAL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/axial}/benchmarks-venv
requirements=$root/benchmarks/requirements.txt

if ! cmp --silent "$requirements" "$venv/installed"; then
  python3 -m venv "$venv"
  "$venv/bin/pip" install --requirement "$requirements" >&2
  cp "$requirements" "$venv/installed"
fi
if [[ -z ${AXIAL_PACKAGE:-} ]]; then
  (cd "$root" && ./bazelw build --show_result=0 //bindings/python:package)
  AXIAL_PACKAGE=$(realpath "$root/bazel-bin/bindings/python/package")
fi
PYTHONPATH=$AXIAL_PACKAGE:$root exec "$venv/bin/python" -m benchmarks "$@"
