load("//tests:defs.bzl", "axial_suite_test", "axial_test_library")

package(default_visibility = ["//tests:__subpackages__"])

axial_test_library(
    name = "trials",
    srcs = [
        "draw.cc",
        "oracle.cc",
        "trials.cc",
    ],
    hdrs = [
        "oracle.h",
        "trials.h",
    ],
    deps = [
        "//ops:norm",
        "//ops:softmax",
        "//ops:variance",
        "//tests/reference",
        "//tests/support:random",
        "//tests/support:settings",
        "//tests/support:tensors",
    ],
)

axial_suite_test(
    name = "normalize_test",
    size = "medium",
    srcs = [
        "contract_test.cc",
        "sweep_test.cc",
    ],
    deps = [
        ":expect",
        ":trials",
        "//ops:norm",
        "//ops:softmax",
        "//ops:variance",
        "//tests/support:tensors",
    ],
)

axial_suite_test(
    name = "digest_test",
    size = "medium",
    srcs = ["digest_test.cc"],
    deps = [
        ":expect",
        "//tests/support:tensors",
    ],
)

axial_test_library(
    name = "expect",
    hdrs = ["expect.h"],
    deps = [
        ":trials",
        "@com_google_googletest//:gtest",
    ],
)

axial_test_library(
    name = "calls",
    hdrs = ["calls.h"],
    deps = [
        "//ops:norm",
        "//ops:softmax",
        "//ops:variance",
        "//tests/reference",
    ],
)
