load("//tools:defs.bzl", "axial_generator_library")

package(default_visibility = ["//:__subpackages__"])

axial_generator_library(
    name = "source",
    hdrs = ["source.h"],
)

axial_generator_library(
    name = "elements",
    hdrs = [
        "combining.h",
        "elements.h",
        "float_math.h",
        "halves.h",
        "intrinsics.h",
    ],
    deps = [
        ":source",
        "//ops/plan:order",
    ],
)

axial_generator_library(
    name = "kernel",
    srcs = ["kernel.cc"],
    hdrs = ["kernel.h"],
    deps = [
        ":source",
        "//ops/plan:cpu_table",
        "//schedules:plain",
        "//schedules/lowering:choose_minima",
        "//schedules/lowering:halves",
        "//schedules/lowering:intrinsics",
        "//schedules/lowering:keep",
        "//schedules/lowering:multiply_add",
        "//schedules/lowering:pass",
    ],
)
