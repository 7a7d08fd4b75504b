#!/usr/bin/env bash
# Lets Bzlmod work without a registry: writes a local copy or an empty stand-in
# of each module into FOLDER, and prints the options that select them.
#
#   offline_modules.sh FOLDER EXTERNAL INSTALL_BASE
set -euo pipefail

folder=$1 external=$2 install_base=$3

# module NAME [DEPENDENCY...]
module() {
  local name=$1 dependency
  mkdir -p "$folder/$name"
  {
    echo "module(name = \"$name\")"
    for dependency in "${@:2}"; do echo "bazel_dep(name = \"$dependency\", version = \"0\")"; done
  } >"$folder/$name/MODULE.bazel"
  echo "common --override_module=$name=$folder/$name"
}

# extension FILE NAME
extension() {
  mkdir -p "$(dirname "$folder/$1")"
  touch "$(dirname "$folder/$1")/BUILD"
  echo "$2 = module_extension(implementation = lambda ctx: None)" >"$folder/$1"
}

mkdir -p "$folder/registry"
echo "common --registry=file://$folder/registry --lockfile_mode=off"

cp -RL "$external"/{bazel_skylib,rules_cc,rules_python} "$install_base/platforms" "$folder"
cp -RL "$external/com_google_absl" "$folder/abseil-cpp"
module abseil-cpp bazel_skylib platforms rules_cc
module bazel_skylib platforms
module rules_cc platforms

# The rest are what Bazel itself depends on.
for name in apple_support buildozer platforms protobuf rules_java rules_license \
  rules_proto rules_python zlib; do
  module "$name"
done
extension buildozer/buildozer_binary.bzl buildozer_binary
extension rules_java/java/extensions.bzl toolchains
echo 'use_repo(use_extension("//host:extension.bzl", "host_platform"), "host_platform")' \
  >>"$folder/platforms/MODULE.bazel"
