load("//tools:defs.bzl", "axial_cc_library")

axial_cc_library(
    name = "dl_tensor",
    srcs = ["dl_tensor.cc"],
    hdrs = ["dl_tensor.h"],
    copts = ["-fno-exceptions"],
    visibility = ["//bindings:__subpackages__"],
    deps = [
        "//ops:address_space",
        "//ops:status",
        "//ops:tensor",
        "//ops/plan:checks",
        "//ops/shape:basics",
        "//third_party:dlpack",
    ],
)
