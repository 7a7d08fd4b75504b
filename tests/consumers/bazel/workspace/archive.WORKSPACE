load("@bazel_tools//tools/build_defs/repo:http.bzl", "http_archive")

http_archive(
    name = "axial",
    integrity = "<integrity>",
    strip_prefix = "axial",
    urls = ["<archive URL>"],
)

load("@axial//third_party:dependencies.bzl", "axial_dependencies")

axial_dependencies()
