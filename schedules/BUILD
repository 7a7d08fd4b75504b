load("//tools:defs.bzl", "axial_generator_library")

package(default_visibility = ["//:__subpackages__"])

axial_generator_library(
    name = "tuning",
    hdrs = [
        "add_on_multipliers.h",
        "keep_in_registers.h",
        "prefetch.h",
        "tuning.h",
    ],
    deps = [
        "//generators:elements",
        "//ops/plan:order",
    ],
)

axial_generator_library(
    name = "reduce",
    hdrs = [
        "mask_lanes.h",
        "reduce.h",
    ],
    deps = [
        ":tuning",
        "//generators:reduce_algorithms",
    ],
)

axial_generator_library(
    name = "scan",
    hdrs = [
        "load_first.h",
        "scan.h",
    ],
    deps = [
        ":tuning",
        "//generators:scan_algorithms",
    ],
)

axial_generator_library(
    name = "map",
    hdrs = ["map.h"],
    deps = [":tuning"],
)

axial_generator_library(
    name = "copy",
    hdrs = [
        "copy.h",
        "tile_shuffles.h",
    ],
    deps = [":tuning"],
)
