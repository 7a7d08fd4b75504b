load("//tests:defs.bzl", "NEEDS_LINUX", "axial_suite_test")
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
    srcs = [
        "operands_test.cc",
        "plan_test.cc",
        "strategies_test.cc",
    ],
    deps = [
        "//ops:plan",
        "//ops/plan:arg",
        "//ops/plan:copy",
        "//ops/plan:loops",
        "//ops/plan:outline",
        "//ops/plan:reduce",
        "//ops/plan:scan",
        "//runtime:workers",
        "//runtime/platform:cpu",
        "//tests/support:random",
    ],
)

axial_suite_test(
    name = "sweep_test",
    size = "medium",
    srcs = ["sweep_test.cc"],
    shard_count = 2,
    deps = [
        "//tests/support",
        "//tests/support:trials",
    ],
)

axial_suite_test(
    name = "contract_test",
    size = "medium",
    srcs = [
        "accuracy_test.cc",
        "bools_test.cc",
        "cast_test.cc",
        "edge_cases_test.cc",
        "errors_test.cc",
        "float8_test.cc",
        "properties_test.cc",
        "same_bits_test.cc",
        "special_values_test.cc",
    ],
    deps = [
        "//:axial",
        "//ops:cast",
        "//ops/shape:arg",
        "//ops/shape:reduce",
        "//ops/shape:scan",
        "//ops/shape:transpose",
        "//tests/reference",
        "//tests/support",
        "//tests/support:settings",
        "//tests/support:tensors",
        "//tests/support:trials",
    ],
)

axial_suite_test(
    name = "usage_test",
    size = "small",
    srcs = ["usage_test.cc"],
    deps = ["//:axial"],
)

axial_suite_test(
    name = "drift_test",
    size = "medium",
    srcs = ["drift_test.cc"],
    copts = ["-O2"],
    deps = [
        "//tests/support",
        "//tests/support:random",
        "//tests/support:tensors",
        "//tests/support:trials",
    ],
)

axial_suite_test(
    name = "paths_test",
    size = "medium",
    srcs = [
        "paths_test.cc",
        "shortcuts_test.cc",
    ],
    deps = [
        "//tests/support",
        "//tests/support:trials",
    ],
)

# The plain kernels are x86 code. One instruction set will do beside them.
axial_cc_test(
    name = "coverage_test",
    size = "large",
    srcs = ["coverage.cc"],
    env = {"AXIAL_ISA": "avx2"},
    tags = [
        "no_arm64",
        "no_asan",
    ],
    target_compatible_with = NEEDS_LINUX + ["@platforms//cpu:x86_64"],
    deps = [
        ":contract_test_cases",
        ":indexing_test_cases",
        ":paths_test_cases",
        ":sweep_test_cases",
        ":usage_test_cases",
        "//generators/copy:plain",
        "//generators/index:plain",
        "//generators/normalize:plain",
        "//generators/reduce:plain",
        "//generators/scan:plain",
        "//generators/select:plain",
        "//ops/plan:arg",
        "//ops/plan:copy",
        "//ops/plan:gather",
        "//ops/plan:move",
        "//ops/plan:normalize",
        "//ops/plan:pad",
        "//ops/plan:parts",
        "//ops/plan:reduce",
        "//ops/plan:sample",
        "//ops/plan:scan",
        "//ops/plan:topk",
        "//runtime:observer",
        "//tests/normalize:digest_test_cases",
        "//tests/normalize:normalize_test_cases",
        "//tests/select:digest_test_cases",
        "//tests/select:select_test_cases",
        "//tests/support:plain_kernels",
        "//tests/support:settings",
    ],
)

axial_suite_test(
    name = "indexing_test",
    size = "medium",
    srcs = [
        "indexing_edge_test.cc",
        "indexing_errors_test.cc",
        "indexing_test.cc",
    ],
    deps = [
        "//ops:concat",
        "//ops:copy",
        "//ops:depth_to_space",
        "//ops:expand",
        "//ops:gather",
        "//ops:pad",
        "//ops:slice",
        "//ops:split",
        "//ops:tile",
        "//tests/support:indexing",
        "//tests/support:settings",
        "//tests/support:tensors",
    ],
)
