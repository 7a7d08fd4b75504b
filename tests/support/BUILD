load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tests:defs.bzl", "axial_test_library")
load("//tools:defs.bzl", "axial_cc_test")

package(default_visibility = ["//tests:__subpackages__"])

# Gives a WebAssembly test the files, the environment and the exit of a process.
cc_library(
    name = "node",
    testonly = True,
    additional_linker_inputs = ["node.js"],
    linkopts = [
        "--pre-js=$(location node.js)",
        "-sEXIT_RUNTIME",
        "-sNODERAWFS",
    ],
    visibility = ["//:__subpackages__"],
)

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
        "digest.h",
        "guarded_memory.h",
        "layout.h",
        "sparse_tensor.h",
        "values.h",
    ],
    deps = [
        ":random",
        "//ops:tensor",
        "//tests/reference",
    ],
)

axial_test_library(
    name = "settings",
    srcs = ["settings.cc"],
    hdrs = [
        "crash_note.h",
        "meddler.h",
        "parallel.h",
        "settings.h",
    ],
    deps = [
        ":random",
        ":tensors",
        "//ops:context",
        "//ops:plan",
        "//runtime:isa",
        "//runtime/platform:cpu",
    ],
)

axial_test_library(
    name = "kernel_needs",
    hdrs = ["kernel_needs.h"],
    visibility = ["//:__subpackages__"],
)

axial_test_library(
    name = "plain_kernels",
    hdrs = ["plain_kernels.h"],
    visibility = ["//:__subpackages__"],
    deps = [
        "//runtime:observer",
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
        "trial.h",
    ],
    deps = [
        ":random",
        ":settings",
        ":tensors",
        "//:axial",
        "//ops:argmax",
        "//ops:cast",
        "//ops:context",
        "//ops:plan",
        "//ops:reduce",
        "//ops:reshape_copy",
        "//ops:scan",
        "//ops:status",
        "//ops:tensor",
        "//ops:transpose",
        "//runtime:isa",
        "//tests/reference",
    ],
)

axial_test_library(
    name = "support",
    hdrs = ["expect.h"],
    deps = [
        ":trials",
        "//tests/reference",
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

axial_test_library(
    name = "indexing",
    srcs = ["indexing.cc"],
    hdrs = ["indexing.h"],
    deps = [
        ":random",
        ":settings",
        ":tensors",
        "//ops:concat",
        "//ops:context",
        "//ops:copy",
        "//ops:depth_to_space",
        "//ops:expand",
        "//ops:gather",
        "//ops:pad",
        "//ops:plan",
        "//ops:slice",
        "//ops:split",
        "//ops:tensor",
        "//ops:tensor_list",
        "//ops:tile",
        "//tests/reference:indexing",
    ],
)
