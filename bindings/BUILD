load("//tools:defs.bzl", "axial_cc_library")

genrule(
    name = "version_header",
    srcs = ["//:MODULE.bazel"],
    outs = ["version.h"],
    cmd = """sed -n 's/^    version = \\(".*"\\),$$/#define AXIAL_VERSION \\1/p' $< > $@""",
)

# Defines AXIAL_VERSION as the version in MODULE.bazel.
axial_cc_library(
    name = "version",
    hdrs = ["version.h"],
    visibility = ["//bindings:__subpackages__"],
)
