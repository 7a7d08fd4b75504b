load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools:defs.bzl", "axial_cc_test")

axial_cc_test(
    name = "thread_pool_test",
    size = "small",
    srcs = ["thread_pool_test.cc"],
    tags = ["tsan"],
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
    deps = [
        # do not sort: our include path must come first, to show that it hides nothing.
        "//runtime/pool:thread_pool",
        ":other_pthreadpool",
    ],
)
