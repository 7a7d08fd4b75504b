load("//tools:defs.bzl", "axial_cc_test")

axial_cc_test(
    name = "views_test",
    srcs = ["views_test.cc"],
    deps = [
        "//ops:flatten",
        "//ops:reshape",
        "//ops:squeeze",
        "//ops:unsqueeze",
    ],
)
