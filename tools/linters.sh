# shellcheck shell=bash
# Sourced by tools/lint and tools/tidy: installs the pinned linters on first use
# and puts them on PATH.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
conda_packages=(buildifier=8.5.1 clang-22=22.1.0 clang-tools=22.1.0 shellcheck=0.11.0)
pip_packages=(ruff==0.17.5)
linters=${AXIAL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/axial}/linters-$(
  cksum <<<"${conda_packages[*]} ${pip_packages[*]}" | cut -d ' ' -f 1
)

install_linters() {
  [[ -f $linters/installed ]] && return
  local client
  client=$(command -v micromamba mamba conda | head -n 1)
  if [[ -z $client ]]; then
    echo "The linters come from conda-forge. Install micromamba, mamba or conda." >&2
    exit 1
  fi
  rm -rf "$linters"
  "$client" create --yes --quiet --prefix "$linters" --override-channels \
    --channel conda-forge "${conda_packages[@]}"
  python3 -m pip install --quiet --root-user-action=ignore --target "$linters/pip" "${pip_packages[@]}"
  touch "$linters/installed"
}

# Sets `files` to the arguments, or to every file in git, and moves to the root.
# shellcheck disable=SC2034
select_files() {
  if (($#)); then
    mapfile -t files < <(realpath --relative-to="$root" "$@")
  else
    mapfile -t files < <(git -C "$root" ls-files)
  fi
  cd "$root" || exit
}

mkdir -p "$(dirname "$linters")"
(flock 9 && install_linters) 9>"$linters.lock"
PATH=$linters/bin:$linters/pip/bin:$PATH
