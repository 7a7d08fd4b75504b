load("//tools:defs.bzl", "axial_generator_library")

package(default_visibility = ["//:__subpackages__"])

axial_generator_library(
    name = "common",
    hdrs = ["common.h"],
    deps = [
        "//generators:source",
        "//ops/plan:cpu_table",
        "//ops/plan:order",
        "//schedules/lowering:pass",
    ],
)

axial_generator_library(
    name = "plain",
    hdrs = ["plain.h"],
    deps = ["//schedules/lowering:pass"],
)

axial_generator_library(
    name = "map",
    hdrs = ["map.h"],
    deps = [
        ":common",
    ],
)

axial_generator_library(
    name = "byte_runs",
    hdrs = ["byte_runs.h"],
    deps = [
        ":common",
        "//schedules/lowering:copy_runs",
        "//schedules/lowering:prefetch_runs",
    ],
)

axial_generator_library(
    name = "copy",
    hdrs = ["copy.h"],
    deps = [
        ":byte_runs",
        ":common",
        ":map",
        "//generators/copy:algorithms",
        "//schedules/lowering:blend_channels",
        "//schedules/lowering:copy_runs",
        "//schedules/lowering:prefetch",
        "//schedules/lowering:tile_shuffles",
        "//schedules/lowering:zip_channels",
    ],
)

axial_generator_library(
    name = "reduce",
    hdrs = ["reduce.h"],
    deps = [
        ":common",
        "//generators/reduce:algorithms",
        "//ops/plan:order",
        "//ops/plan:reduce_kernels",
        "//schedules/lowering:add_on_multipliers",
        "//schedules/lowering:keep_in_registers",
        "//schedules/lowering:mask_lanes",
        "//schedules/lowering:prefetch",
    ],
)

axial_generator_library(
    name = "select",
    hdrs = ["select.h"],
    deps = [
        ":common",
        "//generators/select:algorithms",
        "//schedules/lowering:pack_bits",
        "//schedules/lowering:prefetch",
    ],
)

axial_generator_library(
    name = "scan",
    hdrs = ["scan.h"],
    deps = [
        ":common",
        "//generators/scan:algorithms",
        "//ops/plan:order",
        "//ops/plan:scan_kernels",
        "//schedules/lowering:add_on_multipliers",
        "//schedules/lowering:keep_in_registers",
        "//schedules/lowering:load_first",
        "//schedules/lowering:mask_lanes",
        "//schedules/lowering:unmask",
    ],
)

axial_generator_library(
    name = "normalize",
    hdrs = [
        "normalize.h",
        "normalize_rows.h",
    ],
    deps = [
        ":common",
        ":reduce",
        "//generators/normalize:algorithms",
        "//schedules/lowering:keep_in_registers",
        "//schedules/lowering:mask_lanes",
        "//schedules/lowering:place_in",
        "//schedules/lowering:prefetch",
        "//schedules/lowering:unswitch",
    ],
)

axial_generator_library(
    name = "gather",
    hdrs = ["gather.h"],
    deps = [
        ":byte_runs",
        ":common",
        "//generators/index:algorithms",
        "//ops/plan:index_kernels",
        "//schedules/lowering:copy_runs",
        "//schedules/lowering:gather_words",
        "//schedules/lowering:prefetch",
        "//schedules/lowering:prefetch_rows",
        "//schedules/lowering:prefetch_runs",
        "//schedules/lowering:stack_rows",
        "//schedules/lowering:zip_channels",
    ],
)

axial_generator_library(
    name = "index",
    hdrs = ["index.h"],
    deps = [
        ":byte_runs",
        ":common",
        "//generators/index:algorithms",
        "//ops/plan:index_kernels",
        "//schedules/lowering:blend_channels",
        "//schedules/lowering:copy_runs",
        "//schedules/lowering:gather_words",
        "//schedules/lowering:prefetch",
        "//schedules/lowering:zip_channels",
    ],
)
