load("@rules_cc//cc:defs.bzl", "cc_binary")

# What a program weighs without axial.
cc_binary(
    name = "empty",
    srcs = ["empty.cc"],
)

cc_binary(
    name = "abseil",
    srcs = ["abseil.cc"],
    deps = ["@axial//ops:absl_status"],
)

platform(
    name = "riscv",
    constraint_values = [
        "@platforms//cpu:riscv64",
        "@platforms//os:linux",
    ],
)

platform(
    name = "arm64",
    constraint_values = [
        "@platforms//cpu:aarch64",
        "@platforms//os:linux",
    ],
)

# Lets those platforms get through analysis. Nothing is compiled for them.
toolchain(
    name = "any_platform",
    toolchain = "@local_config_cc//:cc-compiler-k8",
    toolchain_type = "@bazel_tools//tools/cpp:toolchain_type",
)
