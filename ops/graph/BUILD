load("//tools:defs.bzl", "axial_cc_library")

package(default_visibility = ["//:__subpackages__"])

axial_cc_library(
    name = "algebra",
    hdrs = [
        "interval.h",
        "polynomial.h",
        "proofs.h",
        "simplify.h",
        "syntax.h",
    ],
    deps = [
        "//ops:builtins",
        "//ops:status",
    ],
)

axial_cc_library(
    name = "expression",
    hdrs = ["expression.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":algebra",
        "//ops:status",
        "//ops/shape:basics",
    ],
)

axial_cc_library(
    name = "model",
    hdrs = [
        "inference.h",
        "model.h",
    ],
    visibility = ["//visibility:public"],
    deps = [":expression"],
)

axial_cc_library(
    name = "site",
    hdrs = [
        "element.h",
        "facts.h",
        "site.h",
        "value.h",
    ],
    deps = [
        ":algebra",
        ":expression",
        ":model",
        "//ops:status",
        "//ops/shape:basics",
        "//ops/shape:expand",
    ],
)

axial_cc_library(
    name = "rules",
    hdrs = [
        "rules/attention.h",
        "rules/control.h",
        "rules/elementwise.h",
        "rules/extras.h",
        "rules/images.h",
        "rules/indexing.h",
        "rules/microsoft.h",
        "rules/products.h",
        "rules/quantization.h",
        "rules/reductions.h",
        "rules/sequences.h",
        "rules/signals.h",
        "rules/sources.h",
        "rules/table.h",
        "rules/views.h",
        "rules/windows.h",
    ],
    deps = [
        ":algebra",
        ":site",
        "//ops:builtins",
        "//ops/shape:arg",
        "//ops/shape:basics",
        "//ops/shape:concat",
        "//ops/shape:depth_to_space",
        "//ops/shape:flatten",
        "//ops/shape:gather",
        "//ops/shape:pad",
        "//ops/shape:reduce",
        "//ops/shape:reshape",
        "//ops/shape:scan",
        "//ops/shape:slice",
        "//ops/shape:split",
        "//ops/shape:squeeze",
        "//ops/shape:tile",
        "//ops/shape:topk",
        "//ops/shape:transpose",
        "//ops/shape:unsqueeze",
    ],
)

axial_cc_library(
    name = "walker",
    hdrs = [
        "constants.h",
        "evaluator.h",
        "names.h",
        "report.h",
        "schedule.h",
        "walker.h",
    ],
    deps = [
        ":algebra",
        ":expression",
        ":model",
        ":rules",
        ":site",
    ],
)

axial_cc_library(
    name = "infer",
    hdrs = ["infer.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":model",
        ":walker",
    ],
)
