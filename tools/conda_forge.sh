# shellcheck shell=bash
# Sourced by the commands that need programs from conda-forge.

# conda_environment PACKAGE... prints the directory, under $AXIAL_CACHE, of an
# environment with those packages, which it installs on first use.
conda_environment() (
  set -e
  cache=${AXIAL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/axial}
  prefix=$cache/conda-$(cksum <<<"$*" | cut -d ' ' -f 1)
  mkdir -p "$cache"
  exec 9>"$prefix.lock"
  flock 9
  if [[ ! -f $prefix/installed ]]; then
    if ! client=$(command -v micromamba mamba conda); then
      echo "$* must come from conda-forge. Install micromamba, mamba or conda." >&2
      exit 1
    fi
    rm -rf "$prefix"
    "${client%%$'\n'*}" create --yes --quiet --prefix "$prefix" --override-channels \
      --channel conda-forge "$@" >&2
    touch "$prefix/installed"
  fi
  echo "$prefix"
)
