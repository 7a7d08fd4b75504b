load("//tools:defs.bzl", "axial_cc_library")

package(default_visibility = ["//:__subpackages__"])

axial_cc_library(
    name = "isa",
    srcs = ["isa.cc"],
    hdrs = ["isa.h"],
    visibility = ["//visibility:public"],
    deps = [
        "//runtime/platform:cpu",
    ],
)

axial_cc_library(
    name = "block",
    hdrs = ["block.h"],
    deps = [
        "//ops/plan:loops",
        "//ops/shape:basics",
    ],
)

axial_cc_library(
    name = "kernel",
    srcs = ["kernel.cc"],
    hdrs = ["kernel.h"],
    deps = [
        ":block",
        ":observer",
        "//ops:builtins",
        "//ops/plan:cpu_table",
        "//runtime/platform:cpu",
        "@axial_halide//:runtime_headers",
    ] + select({
        "//tools:windows_x86_64": ["//runtime/platform:mingw_support"],
        "//conditions:default": [],
    }),
)

axial_cc_library(
    name = "load",
    hdrs = ["load.h"],
)

axial_cc_library(
    name = "launch",
    srcs = ["launch.cc"],
    hdrs = ["launch.h"],
    deps = [
        ":observer",
        ":workers",
        "//ops:builtins",
        "//ops:context",
        "//ops/plan:order",
        "//ops/plan:outline",
    ],
)

axial_cc_library(
    name = "lines",
    hdrs = ["lines.h"],
    deps = [
        ":block",
        ":workers",
        "//ops/plan:lines",
    ],
)

axial_cc_library(
    name = "observer",
    hdrs = ["observer.h"],
)

axial_cc_library(
    name = "uint128",
    hdrs = ["uint128.h"],
)

axial_cc_library(
    name = "workers",
    srcs = ["workers.cc"],
    hdrs = ["workers.h"],
    deps = [
        "//ops:context",
        "//ops/plan:loops",
        "//runtime/platform:float_mode",
    ],
)
