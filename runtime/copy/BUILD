load("//tools:defs.bzl", "axial_cc_library")

package(default_visibility = ["//:__subpackages__"])

axial_cc_library(
    name = "copy",
    srcs = ["copy.cc"],
    hdrs = ["copy.h"],
    deps = [
        "//generators/copy",
        "//ops/plan:copy_tiles",
        "//runtime:block",
        "//runtime:kernel",
        "//runtime:workers",
        "//runtime/platform:cpu",
    ],
)

axial_cc_library(
    name = "execute_copy",
    srcs = ["execute_copy.cc"],
    hdrs = ["execute_copy.h"],
    deps = [
        ":boxes",
        ":copy",
        "//ops/plan:copy",
        "//ops/plan:copy_tiles",
        "//runtime:workers",
        "//runtime/platform:stream",
    ],
)

axial_cc_library(
    name = "conversion",
    srcs = ["conversion.cc"],
    hdrs = ["conversion.h"],
    deps = [
        ":copy",
        "//ops:builtins",
        "//ops/plan:copy_kernels",
        "//runtime:block",
        "//runtime:kernel",
        "//runtime/platform:cpu",
    ],
)

axial_cc_library(
    name = "boxes",
    srcs = ["boxes.cc"],
    hdrs = ["boxes.h"],
    deps = [
        ":conversion",
        ":copy",
        "//ops/plan:copy_tiles",
        "//runtime:workers",
        "//runtime/platform:cpu",
        "//runtime/platform:stream",
    ],
)

axial_cc_library(
    name = "pick",
    srcs = ["pick.cc"],
    hdrs = ["pick.h"],
    deps = [
        ":copy",
        "//generators/copy:every_nth",
        "//runtime:block",
        "//runtime:kernel",
    ],
)

axial_cc_library(
    name = "convert",
    srcs = ["convert.cc"],
    hdrs = ["convert.h"],
    deps = [
        ":conversion",
        ":copy",
        "//generators/copy:cast",
        "//generators/copy:nonzero",
        "//ops/plan:kernel_dtypes",
        "//runtime:block",
    ],
)

axial_cc_library(
    name = "cast",
    srcs = ["cast.cc"],
    hdrs = ["cast.h"],
    deps = [
        ":conversion",
        ":convert",
        "//generators/copy:cast",
        "//generators/copy:lossy_cast",
        "//ops/shape:basics",
    ],
)

axial_cc_library(
    name = "execute_cast",
    srcs = ["execute_cast.cc"],
    hdrs = ["execute_cast.h"],
    deps = [
        ":boxes",
        ":cast",
        ":execute_copy",
        "//generators/copy:float8_cast",
        "//ops/plan:copy",
        "//ops/plan:kernel_dtypes",
        "//ops/plan:outline",
    ],
)

axial_cc_library(
    name = "transpose",
    srcs = ["transpose.cc"],
    hdrs = ["transpose.h"],
    deps = [
        ":conversion",
        ":execute_copy",
        "//generators/copy:conjugate",
        "//generators/copy:table",
        "//ops/plan:copy",
        "//ops/plan:outline",
    ],
)

axial_cc_library(
    name = "reshape",
    srcs = ["reshape.cc"],
    hdrs = ["reshape.h"],
    deps = [
        ":execute_copy",
        "//ops/plan:copy",
        "//ops/plan:outline",
    ],
)
