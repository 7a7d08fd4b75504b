load("//generators:kernels.bzl", "ARITHMETIC", "FLOATS", "HALVES", "ORDERED", "SIGNED", "WIDENED_HALVES", "axial_kernels", "casts", "kernel_list")
load("//tools:defs.bzl", "axial_generator_binary", "axial_generator_library")

package(default_visibility = ["//:__subpackages__"])

axial_generator_library(
    name = "algorithms",
    hdrs = [
        "algorithms.h",
        "arg_algorithms.h",
        "reductions.h",
        "steps.h",
    ],
    deps = [
        "//generators:elements",
        "//ops/plan:order",
        "//ops/plan:reduce_kernels",
    ],
)

axial_generator_binary(
    name = "generator",
    srcs = ["generator.cc"],
    deps = [
        ":algorithms",
        "//generators:kernel",
        "//ops/plan:order",
        "//ops/plan:reduce_kernels",
        "//schedules:map",
        "//schedules:reduce",
    ],
)

# Each kernel costs build time and binary size, so the rarer dtypes have none of
# their own, and pass through a cast in cache-sized blocks.
axial_kernels(
    name = "plain",
    generator = ":generator",
    interface = [
        "//ops/plan:reduce_kernels",
        "//ops/shape:reduce",
    ],
    lists = {
        "compensated_sum": kernel_list(
            "FoldArguments",
            [("compensated_sum", "columns", FLOATS)],
        ),
        # ops/plan/reduce_recipes.h tells the plan which of these there are.
        "fold": kernel_list(
            "FoldArguments",
            [
                ("l1", "rows columns wide_columns", ARITHMETIC),
                ("sum_square", "rows columns wide_columns", ARITHMETIC),
                ("sum_square", "packed", FLOATS),
                ("prod", "rows columns", ARITHMETIC),
                ("min", "rows columns wide_columns", FLOATS, SIGNED, HALVES),
                ("min", "packed", ORDERED),
            ],
            algorithm_type = "ReduceKind",
            form_type = "ReduceForm",
        ),
        "search": kernel_list(
            "SearchArguments",
            [
                ("arg", "rows long_rows columns wide_columns", FLOATS, SIGNED, WIDENED_HALVES, "bool>int8"),
                ("arg", "packed", ORDERED),
            ],
            form_type = "ReduceForm",
        ),
        "step": kernel_list(
            "StepArguments",
            [(step, "dense", FLOATS) for step in [
                "scale",
                "divide",
                "scaled_sqrt",
                "shifted_exp",
                "shifted_log",
            ]],
            algorithm_type = "ReduceStep",
        ),
        # The rest of "fold", apart so that a program can link it alone.
        "sum": kernel_list(
            "FoldArguments",
            [
                (
                    "sum",
                    "rows columns wide_columns",
                    ARITHMETIC,
                    WIDENED_HALVES,
                    casts("bool uint8", ARITHMETIC),
                ),
                ("sum", "packed", ARITHMETIC),
            ],
            algorithm_type = "ReduceKind",
            form_type = "ReduceForm",
        ),
    },
)
