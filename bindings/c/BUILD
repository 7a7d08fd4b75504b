load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools:defs.bzl", "axial_cc_library")

_HEADERS = [
    "c_api.h",
    "c_api/base.h",
    "c_api/indexing.h",
    "c_api/normalize.h",
    "c_api/selection.h",
]

# Gives the headers their short paths, such as "axial/c_api.h".
cc_library(
    name = "header",
    hdrs = _HEADERS,
    include_prefix = "axial",
    strip_include_prefix = "/bindings/c",
    deps = [
        "//ops:version",
        "//third_party:dlpack",
    ],
)

# A source file for each op family, so that a program links only those it calls.
axial_cc_library(
    name = "implementation",
    srcs = [
        "arg.cc",
        "call.cc",
        "cast.cc",
        "copies.cc",
        "execution.cc",
        "gather.cc",
        "normalize.cc",
        "pad.cc",
        "parts.cc",
        "rearrange.cc",
        "reduce.cc",
        "sample.cc",
        "scan.cc",
        "slice.cc",
        "topk.cc",
        "views.cc",
    ],
    hdrs = [
        "call.h",
        "execution.h",
    ],
    # So a C program links without libstdc++. UBSan needs RTTI for virtual calls.
    copts = ["-fno-exceptions"] + select({
        "//tools:sanitizer": [],
        "//conditions:default": ["-fno-rtti"],
    }),
    linkstatic = True,
    deps = [
        ":header",
        "//bindings/dlpack:dl_tensor",
        "//ops",
        "//ops:argmax",
        "//ops:cast",
        "//ops:context",
        "//ops:copy",
        "//ops:depth_to_space",
        "//ops:expand",
        "//ops:flatten",
        "//ops:gather",
        "//ops:norm",
        "//ops:pad",
        "//ops:plan",
        "//ops:reduce",
        "//ops:reshape",
        "//ops:reshape_copy",
        "//ops:sample",
        "//ops:scan",
        "//ops:slice",
        "//ops:softmax",
        "//ops:squeeze",
        "//ops:status",
        "//ops:tensor",
        "//ops:tensor_list",
        "//ops:tile",
        "//ops:topk",
        "//ops:transpose",
        "//ops:unsqueeze",
        "//ops:variance",
        "//ops:version",
        "//ops/plan:checks",
        "//ops/plan:parts",
        "//ops/shape:arg",
        "//ops/shape:basics",
        "//ops/shape:concat",
        "//ops/shape:reduce",
        "//ops/shape:scan",
        "//ops/shape:split",
        "//runtime:isa",
        "//runtime/index:parts",
    ],
)

cc_library(
    name = "c",
    # Again, for users who turn on layering_check.
    hdrs = _HEADERS,
    include_prefix = "axial",
    strip_include_prefix = "/bindings/c",
    visibility = ["//visibility:public"],
    deps = [
        ":header",
        ":implementation",
    ],
)
