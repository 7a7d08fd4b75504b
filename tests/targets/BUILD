load("//tests:defs.bzl", "axial_suite_test")
load("//tools:defs.bzl", "axial_cc_test")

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

# One static program, to copy to another machine.
axial_cc_test(
    name = "suite",
    size = "large",
    linkopts = ["-static"],
    tags = ["manual"],
    deps = [
        ":digest_test_cases",
        "//tests/normalize:normalize_test_cases",
        "//tests/ops:contract_test_cases",
        "//tests/ops:drift_test_cases",
        "//tests/ops:indexing_test_cases",
        "//tests/ops:paths_test_cases",
        "//tests/ops:sweep_test_cases",
        "//tests/runtime:hosts_test_cases",
        "//tests/runtime:threads_test_cases",
        "//tests/select:select_test_cases",
    ],
)
