load("//tools:defs.bzl", "axial_generator_binary", "axial_generator_library")

package(default_visibility = ["//:__subpackages__"])

axial_generator_library(
    name = "elements",
    hdrs = [
        "elements.h",
        "float_math.h",
        "halves.h",
        "intrinsics.h",
        "operands.h",
    ],
)

axial_generator_library(
    name = "kernel_generator",
    hdrs = ["kernel_generator.h"],
    deps = [
        ":elements",
    ],
)

axial_generator_library(
    name = "reduce_algorithms",
    hdrs = [
        "arg_algorithms.h",
        "reduce_algorithms.h",
        "reductions.h",
    ],
    deps = [
        ":elements",
        "//ops/plan:order",
    ],
)

axial_generator_library(
    name = "scan_algorithms",
    hdrs = [
        "scan_algorithms.h",
        "scans.h",
    ],
    deps = [
        ":elements",
        ":reduce_algorithms",
    ],
)

axial_generator_library(
    name = "maps",
    hdrs = [
        "casts.h",
        "maps.h",
    ],
    deps = [":elements"],
)

axial_generator_binary(
    name = "reduce_generator",
    srcs = ["reduce_generator.cc"],
    deps = [
        ":kernel_generator",
        ":reduce_algorithms",
        "//schedules:reduce",
        "//schedules:tuning",
    ],
)

axial_generator_binary(
    name = "scan_generator",
    srcs = ["scan_generator.cc"],
    deps = [
        ":kernel_generator",
        ":scan_algorithms",
        "//schedules:scan",
    ],
)

axial_generator_binary(
    name = "map_generator",
    srcs = ["map_generator.cc"],
    deps = [
        ":kernel_generator",
        ":maps",
        "//schedules:copy",
        "//schedules:map",
        "//schedules:tuning",
    ],
)
