load("//tools:defs.bzl", "axial_cc_library")

package(default_visibility = ["//:__subpackages__"])

axial_cc_library(
    name = "isa",
    srcs = ["isa.cc"],
    hdrs = ["isa.h"],
    visibility = ["//visibility:public"],
)

axial_cc_library(
    name = "kernel",
    srcs = ["kernel.cc"],
    hdrs = [
        "block.h",
        "kernel.h",
    ],
    deps = [
        "//ops/plan:problem",
        "//ops/shape:basics",
        "@axial_halide//:runtime_headers",
    ],
)

axial_cc_library(
    name = "launch",
    srcs = ["workers.cc"],
    hdrs = [
        "executors.h",
        "workers.h",
    ],
    deps = [
        "//ops:context",
        "//ops/plan:problem",
    ],
)

axial_cc_library(
    name = "stream",
    srcs = ["stream.cc"],
    hdrs = ["stream.h"],
    deps = [
        ":isa",
        "//ops/plan:problem",
    ],
)

axial_cc_library(
    name = "lines",
    hdrs = ["lines.h"],
    deps = [
        ":kernel",
        ":launch",
        "//ops/plan:problem",
    ],
)
