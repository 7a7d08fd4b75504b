load("//tools:defs.bzl", "axial_cc_library")

package(default_visibility = ["//:__subpackages__"])

axial_cc_library(
    name = "basics",
    hdrs = [
        "axes.h",
        "dtype.h",
        "shape.h",
    ],
    visibility = ["//visibility:public"],
    deps = [
        "//ops:builtins",
        "//ops:status",
    ],
)

axial_cc_library(
    name = "widening",
    hdrs = ["widening.h"],
    deps = [
        ":basics",
        "//ops:status",
    ],
)

axial_cc_library(
    name = "scan",
    hdrs = ["scan.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":basics",
        ":widening",
        "//ops:status",
    ],
)

axial_cc_library(
    name = "reduce",
    hdrs = ["reduce.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":basics",
        ":widening",
        "//ops:status",
    ],
)

axial_cc_library(
    name = "arg",
    hdrs = ["arg.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":basics",
        ":reduce",
        "//ops:status",
    ],
)

axial_cc_library(
    name = "topk",
    hdrs = ["topk.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":basics",
        "//ops:status",
    ],
)

axial_cc_library(
    name = "sample",
    hdrs = ["sample.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":basics",
        "//ops:status",
    ],
)

axial_cc_library(
    name = "transpose",
    hdrs = ["transpose.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":basics",
        "//ops:status",
    ],
)

axial_cc_library(
    name = "unsqueeze",
    hdrs = ["unsqueeze.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":basics",
        "//ops:status",
    ],
)

axial_cc_library(
    name = "squeeze",
    hdrs = ["squeeze.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":basics",
        ":reduce",
        "//ops:status",
    ],
)

axial_cc_library(
    name = "reshape",
    hdrs = ["reshape.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":basics",
        ":reduce",
        "//ops:status",
    ],
)

axial_cc_library(
    name = "flatten",
    hdrs = ["flatten.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":basics",
        "//ops:status",
    ],
)

axial_cc_library(
    name = "channels",
    hdrs = ["channels.h"],
)

axial_cc_library(
    name = "extents",
    hdrs = ["extents.h"],
    deps = [
        ":basics",
        "//ops:builtins",
        "//ops:status",
    ],
)

axial_cc_library(
    name = "concat",
    hdrs = ["concat.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":basics",
        ":extents",
        "//ops:status",
    ],
)

axial_cc_library(
    name = "depth_to_space",
    hdrs = ["depth_to_space.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":basics",
        ":channels",
        ":extents",
        "//ops:status",
    ],
)

axial_cc_library(
    name = "expand",
    hdrs = ["expand.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":basics",
        ":extents",
        "//ops:status",
    ],
)

axial_cc_library(
    name = "gather",
    hdrs = ["gather.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":basics",
        ":extents",
        "//ops:status",
    ],
)

axial_cc_library(
    name = "pad",
    hdrs = ["pad.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":basics",
        ":extents",
        "//ops:status",
    ],
)

axial_cc_library(
    name = "slice",
    hdrs = ["slice.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":basics",
        "//ops:status",
    ],
)

axial_cc_library(
    name = "split",
    hdrs = ["split.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":basics",
        ":extents",
        "//ops:status",
    ],
)

axial_cc_library(
    name = "tile",
    hdrs = ["tile.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":basics",
        ":extents",
        "//ops:status",
    ],
)

axial_cc_library(
    name = "symbolic",
    hdrs = [
        "symbolic.h",
        "tensor_type.h",
    ],
    visibility = ["//visibility:public"],
    deps = [
        ":basics",
        "//ops:builtins",
        "//ops:status",
    ],
)

axial_cc_library(
    name = "normalize",
    hdrs = ["normalize.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":basics",
        ":channels",
        ":reduce",
        "//ops:status",
    ],
)

axial_cc_library(
    name = "shape",
    visibility = ["//visibility:public"],
    deps = [
        ":arg",
        ":basics",
        ":concat",
        ":depth_to_space",
        ":expand",
        ":flatten",
        ":gather",
        ":normalize",
        ":pad",
        ":reduce",
        ":reshape",
        ":sample",
        ":scan",
        ":slice",
        ":split",
        ":squeeze",
        ":symbolic",
        ":tile",
        ":topk",
        ":transpose",
        ":unsqueeze",
    ],
)

filegroup(
    name = "headers",
    testonly = True,
    srcs = glob(["*.h"]) + [
        "//ops:builtins.h",
        "//ops:message.h",
        "//ops:status.h",
    ],
)
