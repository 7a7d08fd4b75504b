load("//tests:defs.bzl", "axial_suite_test", "axial_test_library")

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
    ],
)
