load("@rules_cc//cc:defs.bzl", "cc_test")
load("//tools:defs.bzl", "axial_cc_library", "axial_cc_test")

[
    cc_test(
        name = name,
        size = "small",
        srcs = [source],
        copts = [
            "-std=c99",
            "-pedantic",
            "-Wall",
            "-Wextra",
            "-Werror",
        ],
        deps = ["//bindings/c"] + select({
            "//tools:wasm32": ["//tests/support:node"],
            "//conditions:default": [],
        }),
    )
    for name, source in {
        "abi_test": "abi_test.c",
        "later_abi_test": "later_abi_test.c",
        "example_test": "//examples:example.c",
    }.items()
]

axial_cc_library(
    name = "describe",
    testonly = True,
    hdrs = ["describe.h"],
    deps = ["//bindings/c"],
)

axial_cc_test(
    name = "c_api_test",
    size = "small",
    srcs = ["c_api_test.cc"],
    deps = [
        ":describe",
        "//bindings/c",
    ],
)

axial_cc_test(
    name = "selection_test",
    size = "small",
    srcs = ["selection_test.cc"],
    deps = [
        ":describe",
        "//bindings/c",
    ],
)

axial_cc_test(
    name = "normalize_test",
    size = "small",
    srcs = ["normalize_test.cc"],
    deps = [
        ":describe",
        "//bindings/c",
    ],
)

axial_cc_test(
    name = "indexing_test",
    size = "small",
    srcs = ["indexing_test.cc"],
    deps = ["//bindings/c"],
)
