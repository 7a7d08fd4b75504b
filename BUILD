load("//tools:defs.bzl", "axial_cc_library")

exports_files([
    "LICENSE",
    "MODULE.bazel",
])

axial_cc_library(
    name = "axial",
    hdrs = ["axial.h"],
    visibility = ["//visibility:public"],
    deps = ["//ops"],
)
