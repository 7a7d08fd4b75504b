load("//generators:flags.bzl", "DTYPES", "choice_flag")
load("//generators:targets.bzl", "ISAS")
load("//tools:defs.bzl", "axial_cc_library")

exports_files([
    "LICENSE",
    "MODULE.bazel",
])

exports_files(
    ["README.md"] + glob(["docs/*.md"]),
    visibility = ["//tests/docs:__pkg__"],
)

axial_cc_library(
    name = "axial",
    hdrs = ["axial.h"],
    visibility = ["//visibility:public"],
    deps = ["//ops"],
)

# docs/bazel.md describes these flags.
choice_flag(
    name = "dtypes",
    build_setting_default = [],
    names = DTYPES,
    visibility = ["//visibility:public"],
)

choice_flag(
    name = "instruction_sets",
    build_setting_default = [],
    names = ISAS,
    visibility = ["//visibility:public"],
)
