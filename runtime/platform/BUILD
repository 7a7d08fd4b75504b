load("//generators:flags.bzl", "built_source")
load("//tools:defs.bzl", "axial_cc_library")

package(default_visibility = ["//:__subpackages__"])

axial_cc_library(
    name = "aligned_memory",
    hdrs = ["aligned_memory.h"],
)

axial_cc_library(
    name = "architecture",
    hdrs = ["architecture.h"],
)

built_source(
    name = "built_source",
    out = "built.cc",
)

axial_cc_library(
    name = "built",
    srcs = ["built.cc"],
    hdrs = ["built.h"],
)

axial_cc_library(
    name = "mingw_support",
    srcs = ["mingw_support.cc"],
    linkstatic = True,
)

axial_cc_library(
    name = "threads",
    srcs = ["threads.cc"],
    hdrs = ["threads.h"],
    deps = ["//ops:builtins"],
)

axial_cc_library(
    name = "cpu",
    srcs = ["cpu.cc"],
    hdrs = ["cpu.h"],
    deps = [
        ":architecture",
        ":built",
        "//ops/plan:cpu_table",
    ],
)

axial_cc_library(
    name = "float_mode",
    hdrs = ["float_mode.h"],
    deps = [":architecture"],
)

axial_cc_library(
    name = "stream",
    srcs = ["stream.cc"],
    hdrs = ["stream.h"],
    deps = [
        ":architecture",
        "//ops:builtins",
        "//ops/plan:cpu_table",
    ],
)
