load("//tools:defs.bzl", "axial_cc_test")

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
    deps = ["//ops/shape"],
)

# buildifier: disable=native-sh-test
sh_test(
    name = "misuse_test",
    srcs = ["misuse_test.sh"],
    args = ["$(CC)"],
    data = ["//ops/shape:headers"],
    tags = [
        "no_arm64",
        "no_asan",
    ],
    toolchains = ["@bazel_tools//tools/cpp:current_cc_toolchain"],
)
