load("@bazel_tools//tools/build_defs/repo:git.bzl", "git_repository")

git_repository(
    name = "axial",
    commit = "<commit>",
    remote = "<git URL>",
)

load("@axial//third_party:dependencies.bzl", "axial_dependencies")

axial_dependencies()
