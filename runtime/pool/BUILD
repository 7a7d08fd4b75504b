load("//tools:defs.bzl", "axial_cc_library")

axial_cc_library(
    name = "thread_pool",
    srcs = ["thread_pool.cc"],
    hdrs = ["thread_pool.h"],
    visibility = ["//visibility:public"],
    deps = [
        "//ops:context",
        "//runtime/platform:threads",
        "//third_party:pthreadpool",
    ],
)
