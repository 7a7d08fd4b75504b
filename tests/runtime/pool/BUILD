load("//tools:defs.bzl", "axial_cc_test")

axial_cc_test(
    name = "thread_pool_test",
    size = "small",
    srcs = ["thread_pool_test.cc"],
    tags = ["tsan"],
    deps = ["//runtime/pool:thread_pool"],
)
