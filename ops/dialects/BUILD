load("//tools:defs.bzl", "axial_cc_library")

package(default_visibility = ["//:__subpackages__"])

PLANS = [
    "families/*_plan.h",
    "families/plans.h",
]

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
    name = "basics",
    hdrs = [
        "byte_range.h",
        "dtype_codes.h",
        "errors.h",
        "int_list.h",
        "names.h",
        "onnx_schema.h",
    ],
    deps = [
        ":node",
        "//ops:address_space",
        "//ops:builtins",
        "//ops:status",
        "//ops:tensor",
        "//ops/shape:basics",
        "//ops/shape:symbolic",
        "@com_google_absl//absl/functional:function_ref",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/strings",
    ],
)

axial_cc_library(
    name = "reader",
    hdrs = [
        "choice.h",
        "reader.h",
        "slot_reader.h",
    ],
    deps = [
        ":basics",
        ":node",
        "//ops:status",
        "//ops:tensor",
        "//ops/shape:basics",
        "//ops/shape:symbolic",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:cord",
    ],
)

axial_cc_library(
    name = "canonical",
    hdrs = [
        "canonical.h",
        "dialect.h",
    ],
    deps = [
        ":basics",
        ":reader",
        "//ops:status",
        "//ops/export:draft",
        "//ops/shape:symbolic",
        "@com_google_absl//absl/types:span",
    ],
)

axial_cc_library(
    name = "builtin",
    hdrs = [
        "builtin.h",
        "first_release.h",
    ],
    deps = [
        ":basics",
        ":canonical",
        ":node",
        ":reader",
        ":registry",
        "//ops:status",
        "//ops/export:draft",
        "//ops/export:graph_builder",
        "//ops/shape:basics",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/types:span",
    ],
)

# Parameters, inference and export. Nothing here may need a kernel.
axial_cc_library(
    name = "families",
    hdrs = glob(
        ["families/*.h"],
        exclude = PLANS,
    ),
    deps = [
        ":basics",
        ":canonical",
        ":node",
        "//ops:options",
        "//ops:status",
        "//ops:tensor",
        "//ops/export:draft",
        "//ops/shape:arg",
        "//ops/shape:basics",
        "//ops/shape:concat",
        "//ops/shape:depth_to_space",
        "//ops/shape:expand",
        "//ops/shape:extents",
        "//ops/shape:flatten",
        "//ops/shape:gather",
        "//ops/shape:pad",
        "//ops/shape:reduce",
        "//ops/shape:reshape",
        "//ops/shape:scan",
        "//ops/shape:split",
        "//ops/shape:squeeze",
        "//ops/shape:symbolic",
        "//ops/shape:tile",
        "//ops/shape:topk",
        "//ops/shape:transpose",
        "//ops/shape:unsqueeze",
        "//ops/shape:widening",
        "@com_google_absl//absl/functional:function_ref",
        "@com_google_absl//absl/strings",
    ],
)

axial_cc_library(
    name = "frameworks",
    hdrs = [
        "families.h",
        "indexing_arguments.h",
        "norm_arguments.h",
    ] + glob([
        "mindspore/*.h",
        "onnx/*.h",
        "paddle/*.h",
        "tflite/*.h",
    ]),
    deps = [
        ":basics",
        ":canonical",
        ":families",
        ":node",
        ":reader",
        "//ops/shape:arg",
        "//ops/shape:basics",
        "//ops/shape:depth_to_space",
        "//ops/shape:pad",
        "//ops/shape:reduce",
        "//ops/shape:scan",
        "//ops/shape:symbolic",
        "//ops/shape:widening",
        "@com_google_absl//absl/strings",
    ],
)

axial_cc_library(
    name = "steps",
    hdrs = [
        "planner.h",
        "step_plan.h",
        "steps.h",
    ],
    deps = [
        ":basics",
        ":builtin",
        ":canonical",
        ":node",
        ":registry",
        "//ops:address_space",
        "//ops:context",
        "//ops:plan",
        "//ops:status",
        "//ops:tensor",
        "//ops/shape:basics",
        "//ops/shape:symbolic",
        "//runtime/platform:aligned_memory",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/types:span",
    ],
)

axial_cc_library(
    name = "plans",
    hdrs = glob(PLANS),
    deps = [
        ":basics",
        ":families",
        ":node",
        ":steps",
        "//ops:argmax",
        "//ops:cast",
        "//ops:concat",
        "//ops:copy",
        "//ops:depth_to_space",
        "//ops:gather",
        "//ops:norm",
        "//ops:options",
        "//ops:pad",
        "//ops:reduce",
        "//ops:reshape_copy",
        "//ops:scan",
        "//ops:softmax",
        "//ops:split",
        "//ops:status",
        "//ops:tensor",
        "//ops:tensor_list",
        "//ops:tile",
        "//ops:topk",
        "//ops:transpose",
        "//ops:variance",
        "//ops/shape:arg",
        "//ops/shape:basics",
        "//ops/shape:normalize",
        "//ops/shape:reduce",
        "//ops/shape:symbolic",
        "//ops/shape:widening",
    ],
)

axial_cc_library(
    name = "inference_registry",
    hdrs = ["inference_registry.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":builtin",
        ":frameworks",
        ":registry",
    ],
)

axial_cc_library(
    name = "execution_registry",
    hdrs = ["execution_registry.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":builtin",
        ":frameworks",
        ":inference_registry",
        ":plans",
        ":registry",
        ":steps",
    ],
)
