load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tests:defs.bzl", "NEEDS_THREADS")
load("//tools:defs.bzl", "axial_cc_test")

axial_cc_test(
    name = "thread_pool_test",
    size = "small",
    srcs = ["thread_pool_test.cc"],
    tags = ["tsan"],
    target_compatible_with = NEEDS_THREADS,
    deps = ["//runtime/pool:thread_pool"],
)

cc_library(
    name = "other_pthreadpool",
    testonly = True,
    srcs = ["other/pthreadpool.cc"],
    hdrs = ["other/pthreadpool.h"],
    includes = ["other"],
    alwayslink = True,
)

axial_cc_test(
    name = "other_pthreadpool_test",
    size = "small",
    srcs = ["other_pthreadpool_test.cc"],
    target_compatible_with = NEEDS_THREADS,
    deps = [
        # do not sort: our include path must come first, to show that it hides nothing.
        "//runtime/pool:thread_pool",
        ":other_pthreadpool",
    ],
)
