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
    name = "draft",
    hdrs = [
        "carriers.h",
        "casts.h",
        "draft.h",
        "indexing.h",
        "integers.h",
        "shapes.h",
    ],
    deps = [
        ":graph_builder",
        "//ops:options",
        "//ops:tensor",
        "//ops/dialects:basics",
        "//ops/dialects:node",
        "//ops/shape:basics",
        "//ops/shape:symbolic",
        "@com_google_absl//absl/functional:function_ref",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/types:span",
    ],
)
