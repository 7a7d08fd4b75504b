load("//tests:defs.bzl", "axial_test_library")
load("//tools:defs.bzl", "axial_cc_test")

package(default_visibility = ["//tests:__subpackages__"])

axial_test_library(
    name = "random",
    hdrs = ["random.h"],
)

axial_test_library(
    name = "tensors",
    srcs = [
        "guarded_memory.cc",
        "layout.cc",
        "values.cc",
    ],
    hdrs = [
        "guarded_memory.h",
        "layout.h",
        "values.h",
    ],
    deps = [
        ":random",
        "//ops:tensor",
        "//tests/reference",
    ],
)

axial_test_library(
    name = "trials",
    srcs = [
        "cases.cc",
        "library.cc",
        "trial.cc",
    ],
    hdrs = [
        "cases.h",
        "library.h",
        "parallel.h",
        "trial.h",
    ],
    deps = [
        ":random",
        ":tensors",
        "//:axial",
        "//runtime:isa",
        "//tests/reference",
    ],
)

axial_test_library(
    name = "support",
    hdrs = ["expect.h"],
    deps = [
        ":trials",
        "@com_google_googletest//:gtest",
    ],
)

axial_cc_test(
    name = "layout_test",
    size = "small",
    srcs = ["layout_test.cc"],
    tags = ["no_asan"],
    deps = [":tensors"],
)
