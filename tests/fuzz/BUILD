load("//tests:defs.bzl", "axial_test_library")
load("//tools:defs.bzl", "axial_cc_binary")
load(":defs.bzl", "axial_fuzzer")

axial_test_library(
    name = "corpus",
    hdrs = ["corpus.h"],
    deps = ["//tests/support:random"],
)

axial_test_library(
    name = "replay",
    srcs = ["replay.cc"],
    deps = [
        ":corpus",
        "@com_google_googletest//:gtest",
    ],
    alwayslink = True,
)

axial_cc_binary(
    name = "write_corpus",
    testonly = True,
    srcs = ["write_corpus.cc"],
    deps = [":corpus"],
)

axial_test_library(
    name = "request",
    srcs = ["request.cc"],
    hdrs = ["request.h"],
    deps = [
        "//tests/support:tensors",
        "//tests/support:trials",
    ],
)

axial_fuzzer(
    name = "ops",
    deps = [":request"],
)

axial_fuzzer(
    name = "select",
    deps = [
        "//ops:sample",
        "//ops:topk",
        "//tests/select:trials",
        "//tests/support:settings",
    ],
)

axial_fuzzer(
    name = "c_api",
    deps = [
        ":request",
        "//bindings/c",
    ],
)

axial_test_library(
    name = "node_source",
    srcs = ["node_source.cc"],
    hdrs = ["node_source.h"],
    deps = [
        "//ops/dialects:registry",
        "@com_google_absl//absl/strings",
    ],
)

axial_fuzzer(
    name = "dialects",
    deps = [
        ":node_source",
        "//tests/dialects:support",
        "@com_google_absl//absl/strings",
    ],
)

axial_fuzzer(
    name = "node_plans",
    deps = [
        ":node_source",
        "//ops/dialects:execution_registry",
        "//ops/dialects:steps",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/strings",
    ],
)

axial_fuzzer(
    name = "normalize",
    deps = ["//tests/normalize:trials"],
)

axial_fuzzer(
    name = "indexing",
    deps = [
        "//ops/shape:concat",
        "//ops/shape:depth_to_space",
        "//ops/shape:expand",
        "//ops/shape:gather",
        "//ops/shape:pad",
        "//ops/shape:slice",
        "//ops/shape:tile",
        "//tests/support:indexing",
        "//tests/support:tensors",
    ],
)

axial_fuzzer(
    name = "expression",
    deps = ["//ops/graph:expression"],
)

axial_fuzzer(
    name = "graph",
    deps = [
        "//ops/graph:expression",
        "//ops/graph:infer",
        "//ops/graph:model",
        "//ops/graph:rules",
    ],
)
