load("//tools:defs.bzl", "axial_cc_library")

package(default_visibility = ["//:__subpackages__"])

exports_files(
    ["version.h"],
    visibility = ["//:__subpackages__"],
)

axial_cc_library(
    name = "version",
    hdrs = ["version.h"],
    visibility = ["//visibility:public"],
)

axial_cc_library(
    name = "status",
    hdrs = ["message.h", "status.h"],
    visibility = ["//visibility:public"],
)

axial_cc_library(
    name = "absl_status",
    hdrs = ["absl_status.h"],
    visibility = ["//visibility:public"],
    deps = [":status", "@com_google_absl//absl/status", "@com_google_absl//absl/status:statusor"],
)

axial_cc_library(
    name = "tensor",
    hdrs = ["tensor.h"],
    visibility = ["//visibility:public"],
    deps = ["//ops/shape:basics"],
)

axial_cc_library(
    name = "context",
    hdrs = ["context.h"],
    visibility = ["//visibility:public"],
)

axial_cc_library(
    name = "unsqueeze",
    hdrs = ["unsqueeze.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":status",
        ":tensor",
        "//ops/plan:checks",
        "//ops/shape:basics",
        "//ops/shape:unsqueeze",
    ],
)

axial_cc_library(
    name = "squeeze",
    hdrs = ["squeeze.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":status",
        ":tensor",
        "//ops/plan:checks",
        "//ops/shape:basics",
        "//ops/shape:reduce",
        "//ops/shape:squeeze",
    ],
)

axial_cc_library(
    name = "reshape",
    hdrs = ["reshape.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":status",
        ":tensor",
        "//ops/plan:checks",
        "//ops/shape:basics",
        "//ops/shape:reshape",
    ],
)

axial_cc_library(
    name = "flatten",
    hdrs = ["flatten.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":reshape",
        ":status",
        ":tensor",
        "//ops/shape:flatten",
    ],
)
