#!/usr/bin/env bash
# Compares the dialects with LiteRT, PaddlePaddle and MindSpore, and runs the
# MiniLM example. Arguments go to pytest.
#
# The frameworks, some gigabytes, are installed once under $AXIAL_CACHE.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

cache=${AXIAL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/axial}
venv=$cache/frameworks-venv
older_paddle=$cache/older-paddle-venv
install() {
  [[ -x $1/bin/pip ]] || python3 -m venv "$1"
  "$1/bin/pip" install --quiet --disable-pip-version-check -r "tests/frameworks/$2"
}
install "$venv" requirements.txt
install "$older_paddle" requirements-older-paddle.txt

./bazelw build --show_result=0 //bindings/python:package
export PYTHONPATH=$PWD/bazel-bin/bindings/python/package:$PWD/tests/python

# A process each, since the frameworks bundle libraries that clash.
status=0
for test in tests/frameworks/*_test.py; do
  "$venv/bin/python" -m pytest --quiet "$test" "$@" || status=1
done
"$older_paddle/bin/python" -m pytest --quiet tests/frameworks/paddle_{programs,indexing,lines}_test.py "$@" || status=1
"$venv/bin/python" examples/minilm.py || status=1
exit "$status"
