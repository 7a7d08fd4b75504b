load("//tests:defs.bzl", "axial_suite_test")
load("//tools:defs.bzl", "axial_cc_binary", "axial_cc_test")

axial_suite_test(
    name = "digest_test",
    size = "medium",
    srcs = [
        "digest_test.cc",
        "dispatch_test.cc",
        "indexing_digest_test.cc",
    ],
    # tests/targets/run runs it on every target.
    tags = ["manual"],
    deps = [
        "//runtime:isa",
        "//runtime/pool:thread_pool",
        "//tests/support",
        "//tests/support:indexing",
        "//tests/support:settings",
        "//tests/support:tensors",
        "//tests/support:trials",
    ],
)

QUICK_CASES = [
    ":digest_test_cases",
    "//tests/normalize:digest_test_cases",
    "//tests/ops:usage_test_cases",
    "//tests/select:digest_test_cases",
]

STATIC = select({
    "@platforms//os:linux": ["-static"],
    "//conditions:default": [],
})

# The digest of every family.
axial_cc_test(
    name = "quick_suite",
    size = "medium",
    linkopts = STATIC,
    tags = ["manual"],
    deps = QUICK_CASES,
)

# One static program, to copy to another machine.
axial_cc_test(
    name = "suite",
    size = "large",
    linkopts = STATIC,
    tags = ["manual"],
    deps = QUICK_CASES + [
        "//tests/normalize:normalize_test_cases",
        "//tests/ops:contract_test_cases",
        "//tests/ops:drift_test_cases",
        "//tests/ops:indexing_test_cases",
        "//tests/ops:paths_test_cases",
        "//tests/ops:sweep_test_cases",
        "//tests/select:select_test_cases",
    ] + select({
        "//tools:wasm32": [],
        "//conditions:default": [
            "//tests/runtime:hosts_test_cases",
            "//tests/runtime:threads_test_cases",
        ],
    }),
)

axial_cc_test(
    name = "dtype_flag_test",
    size = "medium",
    srcs = ["dtype_flag_test.cc"],
    # The kernels that a call runs are the same there.
    tags = [
        "no_arm64",
        "no_asan",
    ],
    deps = [
        "//generators/copy:needs",
        "//generators/index:needs",
        "//generators/normalize:needs",
        "//generators/reduce:needs",
        "//generators/scan:needs",
        "//generators/select:needs",
        "//ops:cast",
        "//runtime:observer",
        "//tests/normalize:trials",
        "//tests/select:trials",
        "//tests/support:indexing",
        "//tests/support:kernel_needs",
        "//tests/support:trials",
    ],
)

axial_cc_binary(
    name = "float_sum",
    srcs = ["float_sum.cc"],
    deps = ["//ops:reduce"],
)

axial_cc_binary(
    name = "empty",
    srcs = ["empty.cc"],
)

# For mobile_test.sh.
[
    platform(
        name = os + "_" + cpu,
        constraint_values = [
            "@platforms//cpu:" + cpu,
            "@platforms//os:" + os,
        ],
    )
    for os in [
        "android",
        "ios",
        "macos",
    ]
    for cpu in [
        "aarch64",
        "x86_64",
    ]
]

# There is no NDK to be had from the registries, so glibc stands in.
toolchain(
    name = "glibc_for_android",
    tags = ["manual"],
    target_compatible_with = ["@platforms//os:android"],
    toolchain = "@axial_arm64_toolchain//:cc_toolchain",
    toolchain_type = "@bazel_tools//tools/cpp:toolchain_type",
)
