load("//tools:defs.bzl", "axial_cc_library", "axial_cc_test")

# Header-only. Its user also depends on ONNX's protobuf classes, so that axial
# binds nobody to a version of them.
axial_cc_library(
    name = "graph_builder",
    hdrs = ["graph_builder.h"],
    visibility = ["//visibility:public"],
    deps = [
        "//ops/dialects:basics",
        "//ops/export:graph_builder",
    ],
)

axial_cc_test(
    name = "graph_builder_test",
    size = "small",
    srcs = ["graph_builder_test.cc"],
    tags = ["manual"],
    deps = [
        ":graph_builder",
        "//tests/dialects:support",
        "//third_party:onnx_proto",
    ],
)

axial_cc_library(
    name = "protos",
    hdrs = [
        "model_reader.h",
        "model_writer.h",
    ],
    deps = [
        "//ops/graph:expression",
        "//ops/graph:model",
    ],
)

# Header-only too.
axial_cc_library(
    name = "infer_model",
    hdrs = ["infer_model.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":protos",
        "//ops/graph:infer",
        "//ops/graph:model",
    ],
)

axial_cc_test(
    name = "infer_model_test",
    size = "small",
    srcs = ["infer_model_test.cc"],
    tags = ["manual"],
    deps = [
        ":infer_model",
        "//third_party:onnx_proto",
    ],
)
