load("//tests:defs.bzl", "axial_test_library")
load("//tools:defs.bzl", "axial_cc_test")

axial_test_library(
    name = "reference",
    srcs = [
        "call.cc",
        "fold.cc",
        "oracle.cc",
        "tensor.cc",
    ],
    hdrs = [
        "call.h",
        "fold.h",
        "half.h",
        "oracle.h",
        "tensor.h",
    ],
    visibility = ["//tests:__subpackages__"],
    deps = [
        "//ops/shape:basics",
        "@com_google_absl//absl/numeric:int128",
    ],
)

axial_cc_test(
    name = "oracle_test",
    size = "small",
    srcs = ["oracle_test.cc"],
    tags = ["no_asan"],
    deps = [":reference"],
)

axial_test_library(
    name = "indexing",
    srcs = ["indexing.cc"],
    hdrs = ["indexing.h"],
    visibility = ["//tests:__subpackages__"],
    deps = [
        ":reference",
        "@com_google_absl//absl/numeric:int128",
    ],
)
