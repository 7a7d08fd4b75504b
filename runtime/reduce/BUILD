load("//tools:defs.bzl", "axial_cc_library")

package(default_visibility = ["//:__subpackages__"])

axial_cc_library(
    name = "segmented_lines",
    hdrs = [
        "probe.h",
        "segmented_lines.h",
    ],
    deps = [
        "//ops:builtins",
        "//ops/plan:kernel_dtypes",
        "//ops/plan:segments",
        "//runtime:block",
        "//runtime:kernel",
        "//runtime:lines",
        "//runtime/copy:convert",
        "//runtime/copy:pick",
    ],
)

axial_cc_library(
    name = "fold",
    srcs = ["fold.cc"],
    hdrs = ["fold.h"],
    deps = [
        ":segmented_lines",
        "//generators/reduce:compensated_sum",
        "//ops/plan:reduce_kernels",
        "//ops/plan:segments",
        "//ops/shape:reduce",
        "//runtime:kernel",
        "//runtime:workers",
    ],
)

axial_cc_library(
    name = "reduce",
    srcs = [
        "reduce.cc",
        "serial_product.cc",
        "sum.cc",
    ],
    hdrs = [
        "reduce.h",
        "reduce_tiles.h",
        "row_values.h",
        "serial_product.h",
        "zero_lines.h",
    ],
    deps = [
        ":fold",
        ":segmented_lines",
        "//generators/reduce:fold",
        "//generators/reduce:step",
        "//generators/reduce:sum",
        "//ops:builtins",
        "//ops/plan:kernel_dtypes",
        "//ops/plan:outline",
        "//ops/plan:reduce",
        "//runtime:block",
        "//runtime:lines",
        "//runtime:load",
        "//runtime:uint128",
        "//runtime/copy:cast",
    ],
)

axial_cc_library(
    name = "arg",
    srcs = ["arg.cc"],
    hdrs = ["arg.h"],
    deps = [
        ":segmented_lines",
        "//generators/reduce:search",
        "//ops/plan:arg",
        "//ops/plan:kernel_dtypes",
        "//ops/plan:outline",
        "//runtime:load",
    ],
)
