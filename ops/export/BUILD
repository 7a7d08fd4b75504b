load("//tools:defs.bzl", "axial_cc_library")

package(default_visibility = ["//:__subpackages__"])

axial_cc_library(
    name = "graph_builder",
    hdrs = ["graph_builder.h"],
    visibility = ["//visibility:public"],
    deps = [
        "//ops:tensor",
        "//ops/dialects:node",
        "//ops/shape:basics",
        "//ops/shape:symbolic",
    ],
)

axial_cc_library(
    name = "mapper",
    hdrs = [
        "casts.h",
        "draft.h",
        "integers.h",
        "mapper.h",
    ],
    deps = [
        ":graph_builder",
        "//ops:tensor",
        "//ops/dialects:canonical",
        "//ops/dialects:readers",
        "//ops/shape:basics",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/strings",
    ],
)
