load("//tests:defs.bzl", "NEEDS_LINUX")
load("//tools:defs.bzl", "axial_cc_test")
load(":compiler_test.bzl", "compiler_test")

axial_cc_test(
    name = "views_test",
    srcs = ["views_test.cc"],
    deps = [
        "//ops:flatten",
        "//ops:reshape",
        "//ops:squeeze",
        "//ops:unsqueeze",
    ],
)

axial_cc_test(
    name = "symbolic_test",
    size = "small",
    srcs = ["symbolic_test.cc"],
    deps = [
        "//ops/shape",
        "//ops/shape:arg",
        "//ops/shape:flatten",
        "//ops/shape:reshape",
        "//ops/shape:scan",
        "//ops/shape:squeeze",
        "//ops/shape:symbolic",
        "//ops/shape:transpose",
        "//ops/shape:unsqueeze",
    ],
)

axial_cc_test(
    name = "indexing_test",
    size = "small",
    srcs = ["indexing_test.cc"],
    deps = [
        "//ops/shape",
        "//ops/shape:concat",
        "//ops/shape:depth_to_space",
        "//ops/shape:expand",
        "//ops/shape:gather",
        "//ops/shape:pad",
        "//ops/shape:slice",
        "//ops/shape:split",
        "//ops/shape:symbolic",
        "//ops/shape:tile",
    ],
)

compiler_test(
    name = "misuse_test",
    data = ["//ops/shape:headers"],
    script = "misuse_test.sh",
    tags = [
        "no_arm64",
        "no_asan",
    ],
    target_compatible_with = NEEDS_LINUX,
)
