load("@rules_cc//cc:defs.bzl", "cc_binary")

cc_binary(
    name = "shapes",
    srcs = ["shapes.cc"],
    deps = ["@axial//ops/shape:transpose"],
)

cc_binary(
    name = "cumsum",
    srcs = ["cumsum.cc"],
    deps = ["@axial//ops:cumsum"],
)
