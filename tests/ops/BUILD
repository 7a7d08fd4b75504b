load("//tests:defs.bzl", "axial_suite_test")
load("//tools:defs.bzl", "axial_cc_test")

axial_cc_test(
    name = "inference_test",
    size = "small",
    srcs = ["inference_test.cc"],
    deps = [
        "//ops:absl_status",
        "//ops:status",
        "//ops:tensor",
        "//ops/shape:arg",
        "//ops/shape:reduce",
        "//ops/shape:scan",
        "//ops/shape:transpose",
    ],
)

axial_cc_test(
    name = "plan_test",
    size = "small",
    srcs = ["plan_test.cc"],
    deps = [
        "//ops/plan:copy",
        "//ops/plan:problem",
        "//ops/plan:reduce",
        "//ops/plan:scan",
        "//tests/support:random",
    ],
)

axial_suite_test(
    name = "sweep_test",
    size = "medium",
    srcs = ["sweep_test.cc"],
    shard_count = 2,
    deps = ["//tests/support"],
)

axial_suite_test(
    name = "contract_test",
    size = "medium",
    srcs = [
        "accuracy_test.cc",
        "cast_test.cc",
        "edge_cases_test.cc",
        "errors_test.cc",
        "properties_test.cc",
        "same_bits_test.cc",
        "special_values_test.cc",
        "usage_test.cc",
    ],
    deps = [
        "//:axial",
        "//tests/support",
    ],
)

axial_suite_test(
    name = "drift_test",
    size = "medium",
    srcs = ["drift_test.cc"],
    copts = ["-O2"],
    deps = ["//tests/support"],
)

axial_suite_test(
    name = "paths_test",
    size = "medium",
    srcs = ["paths_test.cc"],
    deps = ["//tests/support"],
)
