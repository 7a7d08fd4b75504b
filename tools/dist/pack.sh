#!/usr/bin/env bash
# The action of the `tarball` rule. Each line of the manifest is
# "archive|public|private|file SOURCE DESTINATION".
set -euo pipefail

manifest=$1 output=$2 ar=$3 threads=$4
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
top=$work/axial
library=$top/lib/libaxial.a

archives=() pending=()
declare -A headers
while read -r kind source destination; do
  case $kind in
    archive) archives+=("$source") ;;
    file) install -D -m 644 "$source" "$top/$destination" ;;
    public) headers[$destination]=$source pending+=("$destination") ;;
    private) headers[$destination]=$source ;;
  esac
done <"$manifest"

# A private header ships only if a public one includes it.
for ((i = 0; i < ${#pending[@]}; i++)); do
  header=${pending[i]}
  [[ -f $top/include/$header ]] && continue
  install -D -m 644 "${headers[$header]}" "$top/include/$header"
  mapfile -t -O "${#pending[@]}" pending < <(sed -n 's|^#include "\(axial/.*\)".*|\1|p' "$top/include/$header")
done

version=$(sed -n 's/^#define AXIAL_VERSION "\(.*\)"$/\1/p' "$top/include/axial/ops/version.h")
sed -i "s/@VERSION@/$version/; s/ @THREADS@/${threads:+ $threads}/" "$top"/lib/pkgconfig/* "$top"/lib/cmake/axial/*

{
  echo "create $library"
  printf 'addlib %s\n' "${archives[@]}"
  echo save
} | "$ar" -M

tar -C "$work" --sort=name --mtime=@0 --owner=0 --group=0 --numeric-owner -c axial | gzip -n >"$output"
