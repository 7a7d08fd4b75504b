load("//tools:defs.bzl", "axial_cc_library")

package(default_visibility = ["//:__subpackages__"])

axial_cc_library(
    name = "checks",
    hdrs = ["checks.h"],
    deps = [
        "//ops:status",
        "//ops:tensor",
        "//ops/shape:basics",
    ],
)

axial_cc_library(
    name = "order",
    hdrs = ["order.h"],
)

axial_cc_library(
    name = "problem",
    hdrs = [
        "nest.h",
        "problem.h",
        "self_overlap.h",
        "tiling.h",
    ],
    deps = [
        ":checks",
        ":order",
        "//ops:status",
        "//ops:tensor",
        "//ops/shape:basics",
        "//ops/shape:reduce",
    ],
)

axial_cc_library(
    name = "scan",
    hdrs = ["scan.h"],
    deps = [
        ":problem",
        "//ops:options",
        "//ops/shape:scan",
    ],
)

axial_cc_library(
    name = "reduce",
    hdrs = ["reduce.h"],
    deps = [
        ":problem",
        "//ops:options",
        "//ops/shape:arg",
        "//ops/shape:reduce",
    ],
)

axial_cc_library(
    name = "copy",
    hdrs = ["copy.h"],
    deps = [
        ":problem",
        "//ops:options",
        "//ops:reshape",
        "//ops/shape:transpose",
    ],
)

axial_cc_library(
    name = "run",
    hdrs = ["run.h"],
    deps = [
        ":problem",
        "//ops:context",
        "//ops:status",
        "//runtime:launch",
    ],
)

axial_cc_library(
    name = "scan_calls",
    hdrs = ["scan_calls.h"],
    deps = [
        ":scan",
        "//ops:options",
        "//ops:plan",
        "//ops:tensor",
    ],
)
