load("//tools:defs.bzl", "axial_generator_library")

package(default_visibility = ["//:__subpackages__"])

axial_generator_library(
    name = "pass",
    hdrs = ["pass.h"],
    deps = [
        "//generators:source",
    ],
)

axial_generator_library(
    name = "add_on_multipliers",
    hdrs = ["add_on_multipliers.h"],
    deps = [
        ":pass",
        "//generators:elements",
        "//ops/plan:cpu_table",
    ],
)

axial_generator_library(
    name = "blend_channels",
    hdrs = ["blend_channels.h"],
    deps = [
        ":pass",
        "//ops/plan:cpu_table",
    ],
)

axial_generator_library(
    name = "gather_words",
    hdrs = ["gather_words.h"],
    deps = [":pass"],
)

axial_generator_library(
    name = "stack_rows",
    hdrs = ["stack_rows.h"],
    deps = [
        ":gather_words",
        ":lets",
        ":pass",
        ":prefetch",
        ":zip_channels",
    ],
)

axial_generator_library(
    name = "zip_channels",
    hdrs = ["zip_channels.h"],
    deps = [":pass"],
)

axial_generator_library(
    name = "choose_minima",
    hdrs = ["choose_minima.h"],
    deps = [
        ":pass",
        "//generators:elements",
        "//ops/plan:cpu_table",
    ],
)

axial_generator_library(
    name = "halves",
    hdrs = ["halves.h"],
    deps = [
        ":pass",
        "//generators:elements",
        "//ops/plan:cpu_table",
    ],
)

axial_generator_library(
    name = "intrinsics",
    hdrs = ["intrinsics.h"],
    deps = [
        ":pass",
        "//generators:elements",
        "//ops/plan:cpu_table",
    ],
)

axial_generator_library(
    name = "keep_in_registers",
    hdrs = ["keep_in_registers.h"],
    deps = [
        ":pass",
        "//generators:elements",
        "//ops/plan:cpu_table",
    ],
)

axial_generator_library(
    name = "lets",
    hdrs = ["lets.h"],
    deps = [":pass"],
)

axial_generator_library(
    name = "load_first",
    hdrs = ["load_first.h"],
    deps = [
        ":pass",
    ],
)

axial_generator_library(
    name = "mask_lanes",
    hdrs = ["mask_lanes.h"],
    deps = [
        ":pass",
    ],
)

axial_generator_library(
    name = "multiply_add",
    hdrs = ["multiply_add.h"],
    deps = [
        ":pass",
        "//generators:elements",
        "//ops/plan:cpu_table",
    ],
)

axial_generator_library(
    name = "prefetch",
    hdrs = ["prefetch.h"],
    deps = [
        ":pass",
        "//ops/plan:cpu_table",
    ],
)

axial_generator_library(
    name = "prefetch_runs",
    hdrs = ["prefetch_runs.h"],
    deps = [
        ":copy_runs",
        ":pass",
        ":prefetch",
    ],
)

axial_generator_library(
    name = "tile_shuffles",
    hdrs = ["tile_shuffles.h"],
    deps = [
        ":lets",
        ":pass",
        ":prefetch",
        "//ops/plan:cpu_table",
    ],
)

axial_generator_library(
    name = "pack_bits",
    hdrs = ["pack_bits.h"],
    deps = [":pass"],
)

axial_generator_library(
    name = "copy_runs",
    hdrs = ["copy_runs.h"],
    deps = [
        ":pass",
        ":prefetch",
    ],
)

axial_generator_library(
    name = "prefetch_rows",
    hdrs = ["prefetch_rows.h"],
    deps = [
        ":pass",
        ":prefetch",
    ],
)

axial_generator_library(
    name = "place_in",
    hdrs = ["place_in.h"],
    deps = [":pass"],
)

axial_generator_library(
    name = "keep",
    hdrs = ["keep.h"],
    deps = [
        ":pass",
        "//generators:elements",
    ],
)

axial_generator_library(
    name = "unmask",
    hdrs = ["unmask.h"],
    deps = [
        ":pass",
    ],
)

axial_generator_library(
    name = "unswitch",
    hdrs = ["unswitch.h"],
    deps = [":pass"],
)
