load("//tools:defs.bzl", "axial_cc_library")

package(default_visibility = ["//:__subpackages__"])

axial_cc_library(
    name = "cpu",
    srcs = ["cpu.cc"],
    hdrs = ["cpu.h"],
    deps = [
        "//ops/plan:cpu_table",
    ],
)

axial_cc_library(
    name = "float_mode",
    hdrs = ["float_mode.h"],
)

axial_cc_library(
    name = "stream",
    srcs = ["stream.cc"],
    hdrs = ["stream.h"],
    deps = [
        "//ops/plan:cpu_table",
    ],
)
