#!/usr/bin/env bash
# Installs what tools/packages builds, or has built in DIRECTORY, and the
# checkout's last commit by its git URL. Each is used as in install_test.sh.
#
#   tests/python/packages_test.sh [DIRECTORY]
set -euo pipefail

packages=${1:+$(realpath "$1")}
# shellcheck source=tests/python/installed.sh
source "$(dirname "${BASH_SOURCE[0]}")/installed.sh"
# shellcheck source=tools/conda_forge.sh
source "$root/tools/conda_forge.sh"

if [[ -z $packages ]]; then
  packages=$work/dist
  "$root/tools/packages" "$packages"
fi

for pair in 3.10:cp310 3.11:cp311 3.12:abi3 3.13:abi3; do
  name=wheel-${pair%:*}
  python=$(conda_environment "python=${pair%:*}" pip)/bin/python
  check "$name" "$python" "$packages"/axial_ops-*-"${pair#*:}"-manylinux*.whl
  readelf --dynamic "$name/lib/python${pair%:*}"/site-packages/axial/_core.*so >dynamic
  expect_absent "a library or a path of the building machine" 'RPATH|RUNPATH|libstdc|libgcc' dynamic
  # These go through the parts that differ with Python's version and ABI.
  "$name/bin/pip" install --quiet pytest
  "$name/bin/pytest" --quiet -p no:cacheprovider \
    "$root"/tests/python/{dlpack,errors,kept_plans,numpy_spelling,process,repeated_run}_test.py
done
check sdist python3 "$packages"/axial_ops-*.tar.gz
check git-url python3 "git+file://$root"
