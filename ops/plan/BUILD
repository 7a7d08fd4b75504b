load("//tools:defs.bzl", "axial_cc_library")

package(default_visibility = ["//:__subpackages__"])

axial_cc_library(
    name = "checks",
    hdrs = ["checks.h"],
    deps = ["//ops:status", "//ops:tensor", "//ops/shape:basics"],
)
