load("//tools:defs.bzl", "axial_cc_library")

package(default_visibility = ["//:__subpackages__"])

axial_cc_library(
    name = "tile",
    srcs = [
        "statistics.cc",
        "tile.cc",
    ],
    hdrs = [
        "tile.h",
        "walk.h",
    ],
    deps = [
        "//generators/normalize:line_map",
        "//generators/normalize:line_value",
        "//generators/normalize:merge",
        "//generators/normalize:statistic",
        "//ops:address_space",
        "//ops/plan:normalize",
        "//ops/plan:normalize_kernels",
        "//runtime:block",
        "//runtime:kernel",
        "//runtime:lines",
        "//runtime:workers",
        "//runtime/copy",
        "//runtime/copy:convert",
    ],
)

axial_cc_library(
    name = "softmax",
    srcs = ["softmax.cc"],
    hdrs = ["softmax.h"],
    deps = [
        ":tile",
        "//generators/normalize:softmax_rows",
        "//ops:address_space",
        "//ops/plan:outline",
        "//ops/plan:softmax",
    ],
)

axial_cc_library(
    name = "norm",
    srcs = ["norm.cc"],
    hdrs = ["norm.h"],
    deps = [
        ":tile",
        "//generators/normalize:norm_rows",
        "//ops/plan:norm",
        "//ops/plan:outline",
        "//runtime/copy:convert",
    ],
)
