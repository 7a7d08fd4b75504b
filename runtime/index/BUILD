load("//tools:defs.bzl", "axial_cc_library")

package(default_visibility = ["//:__subpackages__"])

axial_cc_library(
    name = "runs",
    srcs = ["runs.cc"],
    hdrs = ["runs.h"],
    deps = [
        "//generators/copy",
        "//generators/index:frame",
        "//generators/index:join",
        "//ops/plan:move",
        "//runtime:block",
        "//runtime:kernel",
    ],
)

axial_cc_library(
    name = "move",
    srcs = ["move.cc"],
    hdrs = ["move.h"],
    deps = [
        ":runs",
        "//generators/index:mirror",
        "//generators/index:pick",
        "//ops/plan:move",
        "//ops/plan:outline",
        "//ops/plan:rearrange",
        "//runtime:block",
        "//runtime:kernel",
        "//runtime/copy",
        "//runtime/copy:boxes",
        "//runtime/copy:execute_copy",
        "//runtime/copy:pick",
    ],
)

axial_cc_library(
    name = "parts",
    srcs = ["parts.cc"],
    hdrs = ["parts.h"],
    deps = [
        ":move",
        ":runs",
        "//generators/index:interleave",
        "//ops/plan:outline",
        "//ops/plan:parts",
        "//runtime:block",
        "//runtime:kernel",
        "//runtime:workers",
    ],
)

axial_cc_library(
    name = "pad",
    srcs = ["pad.cc"],
    hdrs = ["pad.h"],
    deps = [
        ":runs",
        "//ops/plan:outline",
        "//ops/plan:pad",
        "//runtime:block",
        "//runtime:workers",
        "//runtime/copy",
    ],
)

axial_cc_library(
    name = "gather",
    srcs = [
        "gather.cc",
        "validate.cc",
    ],
    hdrs = [
        "gather.h",
        "indices.h",
    ],
    deps = [
        "//generators/index:gather",
        "//generators/index:index_check",
        "//generators/index:positions",
        "//ops:builtins",
        "//ops/plan:gather",
        "//ops/plan:outline",
        "//ops/shape:basics",
        "//runtime:block",
        "//runtime:kernel",
        "//runtime:workers",
        "//runtime/copy",
    ],
)
