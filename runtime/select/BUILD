load("//tools:defs.bzl", "axial_cc_library")

package(default_visibility = ["//:__subpackages__"])

axial_cc_library(
    name = "search",
    srcs = [
        "search.cc",
        "sort.cc",
    ],
    hdrs = [
        "keys.h",
        "search.h",
        "sort.h",
    ],
    deps = [
        "//generators/select:row_pass",
        "//ops:builtins",
        "//ops/plan:outline",
        "//ops/plan:select_kernels",
        "//ops/plan:selection",
        "//ops/shape:basics",
        "//runtime:block",
        "//runtime:kernel",
        "//runtime:load",
        "//runtime:workers",
    ],
)

axial_cc_library(
    name = "topk",
    srcs = [
        "podiums.cc",
        "topk.cc",
    ],
    hdrs = [
        "lines.h",
        "podiums.h",
        "topk.h",
    ],
    deps = [
        ":search",
        "//generators/select:podium",
        "//ops:builtins",
        "//ops/plan:outline",
        "//ops/plan:topk",
        "//runtime:block",
        "//runtime:kernel",
        "//runtime:workers",
        "//runtime/copy",
    ],
)

axial_cc_library(
    name = "sample",
    srcs = [
        "cut.cc",
        "draw.cc",
        "logits.cc",
        "sample.cc",
    ],
    hdrs = [
        "cut.h",
        "draw.h",
        "logits.h",
        "mass.h",
        "sample.h",
    ],
    deps = [
        ":search",
        "//generators/select:logit_pass",
        "//ops:builtins",
        "//ops:context",
        "//ops/plan:loops",
        "//ops/plan:outline",
        "//ops/plan:sample",
        "//ops/plan:sample_kernels",
        "//runtime:block",
        "//runtime:kernel",
        "//runtime:uint128",
        "//runtime:workers",
        "//runtime/copy",
        "//runtime/copy:convert",
    ],
)
