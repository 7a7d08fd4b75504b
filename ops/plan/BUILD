load("//tools:defs.bzl", "axial_cc_library")

package(default_visibility = ["//:__subpackages__"])

axial_cc_library(
    name = "checks",
    hdrs = ["checks.h"],
    deps = [
        "//ops:address_space",
        "//ops:builtins",
        "//ops:status",
        "//ops:tensor",
        "//ops/shape:basics",
        "//ops/shape:widening",
    ],
)

axial_cc_library(
    name = "built",
    hdrs = ["built.h"],
    deps = [
        "//ops:builtins",
        "//ops:status",
        "//ops:tensor",
        "//runtime/platform:built",
        "//runtime/platform:cpu",
    ],
)

axial_cc_library(
    name = "cpu_table",
    hdrs = ["cpu_table.h"],
)

axial_cc_library(
    name = "order",
    hdrs = ["order.h"],
)

axial_cc_library(
    name = "kernel_arguments",
    hdrs = ["kernel_arguments.h"],
)

axial_cc_library(
    name = "kernel_dtypes",
    hdrs = ["kernel_dtypes.h"],
    deps = [
        "//ops/shape:basics",
    ],
)

axial_cc_library(
    name = "loops",
    hdrs = [
        "nest.h",
        "tiling.h",
    ],
    deps = [
        "//ops:builtins",
        "//ops/shape:basics",
    ],
)

axial_cc_library(
    name = "outline",
    hdrs = [
        "operands.h",
        "outline.h",
        "self_overlap.h",
        "workspace.h",
    ],
    deps = [
        ":checks",
        ":loops",
        ":order",
        "//ops:address_space",
        "//ops:builtins",
        "//ops:context",
        "//ops:status",
        "//ops:tensor",
        "//ops/shape:basics",
    ],
)

axial_cc_library(
    name = "run",
    hdrs = ["run.h"],
    deps = [
        ":built",
        ":order",
        ":outline",
        "//ops:context",
        "//ops:status",
        "//runtime:launch",
        "//runtime/platform:aligned_memory",
    ],
)

axial_cc_library(
    name = "lines",
    hdrs = ["lines.h"],
    deps = [
        ":loops",
        ":order",
        ":outline",
        "//ops:builtins",
        "//ops/shape:basics",
    ],
)

axial_cc_library(
    name = "copy_kernels",
    hdrs = ["copy_kernels.h"],
    deps = [
        ":kernel_arguments",
    ],
)

axial_cc_library(
    name = "copy_tiles",
    hdrs = [
        "copy_boxes.h",
        "copy_tiles.h",
    ],
    deps = [
        ":cpu_table",
        ":loops",
        ":order",
    ],
)

axial_cc_library(
    name = "copy",
    hdrs = ["copy.h"],
    deps = [
        ":built",
        ":checks",
        ":copy_kernels",
        ":copy_tiles",
        ":cpu_table",
        ":outline",
        "//ops:options",
        "//ops:reshape",
        "//ops/shape:transpose",
        "//runtime/platform:cpu",
    ],
)

axial_cc_library(
    name = "reduce_kernels",
    hdrs = ["reduce_kernels.h"],
    deps = [
        ":kernel_arguments",
    ],
)

axial_cc_library(
    name = "segments",
    hdrs = ["segments.h"],
    deps = [
        ":cpu_table",
        ":kernel_dtypes",
        ":lines",
        ":outline",
        ":reduce_kernels",
        "//ops:builtins",
        "//runtime/platform:cpu",
    ],
)

axial_cc_library(
    name = "reduce",
    hdrs = [
        "reduce.h",
        "reduce_recipes.h",
    ],
    deps = [
        ":built",
        ":kernel_dtypes",
        ":lines",
        ":reduce_kernels",
        ":segments",
        "//ops:builtins",
        "//ops/shape:basics",
        "//ops/shape:reduce",
    ],
)

axial_cc_library(
    name = "arg",
    hdrs = ["arg.h"],
    deps = [
        ":built",
        ":checks",
        ":kernel_dtypes",
        ":segments",
        "//ops:builtins",
        "//ops:options",
        "//ops/shape:arg",
    ],
)

axial_cc_library(
    name = "select_kernels",
    hdrs = ["select_kernels.h"],
    deps = [":kernel_arguments"],
)

axial_cc_library(
    name = "selection",
    hdrs = ["selection.h"],
    deps = [
        ":kernel_dtypes",
        ":loops",
        ":order",
        ":outline",
        "//ops:builtins",
        "//ops/shape:basics",
    ],
)

axial_cc_library(
    name = "topk",
    hdrs = ["topk.h"],
    deps = [
        ":built",
        ":checks",
        ":cpu_table",
        ":loops",
        ":outline",
        ":select_kernels",
        ":selection",
        "//ops:tensor",
        "//ops/shape:topk",
        "//ops/shape:widening",
        "//runtime/platform:cpu",
    ],
)

axial_cc_library(
    name = "sample_kernels",
    hdrs = ["sample_kernels.h"],
    deps = [
        ":kernel_arguments",
    ],
)

axial_cc_library(
    name = "sample",
    hdrs = [
        "sample.h",
        "sample_numbers.h",
    ],
    deps = [
        ":built",
        ":checks",
        ":kernel_dtypes",
        ":loops",
        ":number",
        ":outline",
        ":sample_kernels",
        ":selection",
        "//ops:builtins",
        "//ops:sample_options",
        "//ops:status",
        "//ops:tensor",
        "//ops/shape:basics",
        "//ops/shape:sample",
    ],
)

axial_cc_library(
    name = "scan_kernels",
    hdrs = ["scan_kernels.h"],
    deps = [
        ":kernel_arguments",
    ],
)

axial_cc_library(
    name = "scan",
    hdrs = ["scan.h"],
    deps = [
        ":built",
        ":checks",
        ":copy_tiles",
        ":cpu_table",
        ":kernel_dtypes",
        ":lines",
        ":outline",
        ":scan_kernels",
        "//ops:options",
        "//ops/shape:scan",
        "//runtime/platform:cpu",
    ],
)

axial_cc_library(
    name = "scan_calls",
    hdrs = ["scan_calls.h"],
    deps = [
        ":scan",
        "//ops:options",
        "//ops:plan",
        "//ops:tensor",
    ],
)

axial_cc_library(
    name = "number",
    hdrs = ["number.h"],
    deps = ["//ops:status"],
)

axial_cc_library(
    name = "normalize_kernels",
    hdrs = ["normalize_kernels.h"],
    deps = [
        ":kernel_arguments",
    ],
)

axial_cc_library(
    name = "normalize",
    hdrs = [
        "normalize.h",
        "normalize_layout.h",
    ],
    deps = [
        ":lines",
        ":loops",
        ":normalize_kernels",
        ":order",
        ":outline",
        "//ops:status",
        "//ops:tensor",
        "//ops/shape:basics",
    ],
)

axial_cc_library(
    name = "softmax",
    hdrs = ["softmax.h"],
    deps = [
        ":built",
        ":normalize",
        ":number",
        "//ops/shape:normalize",
    ],
)

axial_cc_library(
    name = "norm",
    hdrs = ["norm.h"],
    deps = [
        ":built",
        ":normalize",
        ":number",
        "//ops/shape:normalize",
    ],
)

axial_cc_library(
    name = "index_kernels",
    hdrs = ["index_kernels.h"],
    deps = [
        ":copy_kernels",
        ":cpu_table",
        ":kernel_arguments",
    ],
)

axial_cc_library(
    name = "move",
    hdrs = ["move.h"],
    deps = [
        ":copy",
        ":copy_tiles",
        ":cpu_table",
        ":index_kernels",
        ":loops",
        "//ops/shape:basics",
        "//runtime/platform:cpu",
    ],
)

axial_cc_library(
    name = "rearrange",
    hdrs = ["rearrange.h"],
    deps = [
        ":checks",
        ":move",
        ":outline",
        "//ops:status",
        "//ops:tensor",
        "//ops/shape:depth_to_space",
        "//ops/shape:tile",
    ],
)

axial_cc_library(
    name = "gather",
    hdrs = ["gather.h"],
    deps = [
        ":checks",
        ":cpu_table",
        ":index_kernels",
        ":loops",
        ":move",
        ":outline",
        "//ops:status",
        "//ops:tensor",
        "//ops/shape:gather",
        "//runtime/platform:cpu",
    ],
)

axial_cc_library(
    name = "pad",
    hdrs = ["pad.h"],
    deps = [
        ":index_kernels",
        ":loops",
        ":move",
        ":outline",
        ":rearrange",
        "//ops:status",
        "//ops:tensor",
        "//ops/shape:pad",
    ],
)

axial_cc_library(
    name = "parts",
    hdrs = [
        "parts.h",
        "run_parts.h",
    ],
    deps = [
        ":checks",
        ":index_kernels",
        ":move",
        ":outline",
        ":run",
        "//ops:context",
        "//ops:status",
        "//ops:tensor",
        "//ops:tensor_list",
        "//ops/shape:concat",
    ],
)
