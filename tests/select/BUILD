load("//tests:defs.bzl", "NEEDS_LINUX", "axial_suite_test", "axial_test_library")
load("//tools:defs.bzl", "axial_cc_test")

package(default_visibility = ["//tests:__subpackages__"])

axial_test_library(
    name = "trials",
    srcs = [
        "oracle.cc",
        "trials.cc",
    ],
    hdrs = [
        "oracle.h",
        "trials.h",
    ],
    deps = [
        "//ops:sample",
        "//ops:topk",
        "//tests/reference",
        "//tests/support:random",
        "//tests/support:settings",
        "//tests/support:tensors",
    ],
)

axial_suite_test(
    name = "select_test",
    size = "medium",
    srcs = [
        "sample_test.cc",
        "topk_test.cc",
    ],
    deps = [
        ":trials",
        "//ops:sample",
        "//ops:topk",
        "//ops/shape:sample",
        "//ops/shape:symbolic",
        "//ops/shape:topk",
        "//runtime/platform:float_mode",
        "//tests/support:settings",
        "//tests/support:tensors",
    ],
)

axial_suite_test(
    name = "digest_test",
    size = "medium",
    srcs = ["digest_test.cc"],
    deps = [
        ":trials",
        "//tests/support:tensors",
    ],
)

axial_test_library(
    name = "calls",
    srcs = ["calls.cc"],
    hdrs = ["calls.h"],
    deps = [
        ":trials",
        "//ops:context",
        "//ops:sample",
        "//ops:topk",
        "//tests/reference",
        "//tests/support:random",
    ],
)

# An emulator takes too long to map terabytes, and a sanitizer has no room.
axial_cc_test(
    name = "hazards_test",
    size = "medium",
    srcs = ["hazards_test.cc"],
    tags = [
        "no_arm64",
        "no_asan",
    ],
    target_compatible_with = NEEDS_LINUX,
    deps = [
        ":calls",
        ":trials",
        "//ops:sample",
        "//ops:topk",
        "//runtime:observer",
        "//tests/support:settings",
        "//tests/support:tensors",
    ],
)

axial_cc_test(
    name = "huge_test",
    size = "large",
    srcs = ["huge_test.cc"],
    tags = ["manual"],
    target_compatible_with = NEEDS_LINUX,
    deps = [
        "//ops:sample",
        "//ops:topk",
        "//runtime/pool:thread_pool",
        "//tests/reference",
        "//tests/support:tensors",
    ],
)
