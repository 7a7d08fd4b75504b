#!/usr/bin/env bash
# Installs a wheel, and the checkout's last commit by its git URL, each into a
# new virtual environment, and runs the docs' examples and the command there.
set -euo pipefail

# shellcheck source=tests/python/installed.sh
source "$(dirname "${BASH_SOURCE[0]}")/installed.sh"

python3 -m pip wheel --quiet --no-deps --wheel-dir . "$root"
check wheel python3 ./axial_ops-*.whl
check git-url python3 "git+file://$root"
