load("//tools:defs.bzl", "axial_cc_binary")

exports_files(
    ["example.c"],
    visibility = ["//:__subpackages__"],
)

axial_cc_binary(
    name = "quickstart",
    srcs = ["quickstart.cc"],
    deps = [
        "//ops:cumsum",
        "//ops:reduce",
        "//ops:transpose",
        "//ops:unsqueeze",
        "//runtime:isa",
    ],
)
