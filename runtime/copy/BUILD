load("//tools:defs.bzl", "axial_cc_library")

package(default_visibility = ["//:__subpackages__"])

axial_cc_library(
    name = "copy",
    srcs = ["copy.cc"],
    hdrs = ["copy.h"],
    deps = [
        "//generators/kernels:copy_runs",
        "//generators/kernels:copy_strided",
        "//generators/kernels:copy_tiles",
        "//ops/plan:problem",
        "//runtime:isa",
        "//runtime:kernel",
        "//runtime:launch",
    ],
)

axial_cc_library(
    name = "execute_copy",
    srcs = ["execute_copy.cc"],
    deps = [
        ":copy",
        "//runtime:stream",
    ],
)

axial_cc_library(
    name = "conversion",
    srcs = ["conversion.cc"],
    hdrs = ["conversion.h"],
    deps = [
        ":copy",
        "//runtime:isa",
        "//runtime:kernel",
    ],
)

axial_cc_library(
    name = "transpose",
    srcs = ["transpose.cc"],
    deps = [
        ":conversion",
        ":copy",
        ":execute_copy",
        "//generators/kernels:conjugate_dense",
        "//generators/kernels:copy_table",
        "//ops/plan:copy",
    ],
)

axial_cc_library(
    name = "cast",
    srcs = ["cast.cc"],
    hdrs = ["cast.h"],
    deps = [
        ":conversion",
        ":convert",
        ":copy",
        "//generators/kernels:cast_dense",
        "//generators/kernels:lossy_cast_dense",
    ],
)

axial_cc_library(
    name = "convert",
    srcs = ["convert.cc"],
    hdrs = ["convert.h"],
    deps = [
        ":conversion",
        ":copy",
        "//generators/kernels:cast_dense",
        "//generators/kernels:nonzero_dense",
        "//runtime:kernel",
    ],
)

axial_cc_library(
    name = "reshape",
    srcs = ["reshape.cc"],
    deps = [
        ":copy",
        ":execute_copy",
    ],
)
