load("//tools:defs.bzl", "axial_cc_library")

package(default_visibility = ["//:__subpackages__"])

axial_cc_library(
    name = "node",
    hdrs = ["node.h"],
    visibility = ["//visibility:public"],
    deps = [
        "//ops:tensor",
        "//ops/shape:basics",
        "//ops/shape:symbolic",
    ],
)

axial_cc_library(
    name = "registry",
    hdrs = ["registry.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":node",
        "//ops:context",
        "//ops/export:graph_builder",
        "//ops/shape:symbolic",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/types:span",
    ],
)

axial_cc_library(
    name = "canonical",
    hdrs = [
        "byte_range.h",
        "canonical.h",
        "infer.h",
        "resolve.h",
    ],
    deps = [
        ":node",
        "//ops:options",
        "//ops:status",
        "//ops:tensor",
        "//ops/shape",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/strings",
    ],
)

axial_cc_library(
    name = "readers",
    hdrs = [
        "mindspore.h",
        "onnx.h",
        "onnx_schema.h",
        "paddle.h",
        "reader.h",
        "tflite.h",
    ],
    deps = [
        ":canonical",
        ":node",
        "//ops/shape:basics",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:cord",
        "@com_google_absl//absl/types:span",
    ],
)

axial_cc_library(
    name = "inference_registry",
    hdrs = ["inference_registry.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":canonical",
        ":readers",
        ":registry",
        "//ops/export:mapper",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

axial_cc_library(
    name = "execution_registry",
    hdrs = [
        "execution_registry.h",
        "families/cast_plan.h",
        "finish.h",
        "step_plan.h",
        "steps.h",
    ],
    visibility = ["//visibility:public"],
    deps = [
        ":canonical",
        ":inference_registry",
        ":registry",
        "//ops:argmax",
        "//ops:cast",
        "//ops:plan",
        "//ops:reduce",
        "//ops:reshape_copy",
        "//ops:scan",
        "//ops:transpose",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)
