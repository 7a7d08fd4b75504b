load("//generators:kernels.bzl", "FLOATS", "WIDENED_HALVES", "axial_kernels", "kernel_list")
load("//tools:defs.bzl", "axial_generator_binary", "axial_generator_library")

package(default_visibility = ["//:__subpackages__"])

axial_generator_library(
    name = "algorithms",
    hdrs = [
        "formulas.h",
        "maps.h",
        "statistics.h",
        "whole_rows.h",
    ],
    deps = [
        "//generators:elements",
        "//generators/copy:algorithms",
        "//generators/reduce:algorithms",
        "//ops/plan:normalize_kernels",
    ],
)

axial_generator_binary(
    name = "generator",
    srcs = ["generator.cc"],
    deps = [
        ":algorithms",
        "//generators:kernel",
        "//ops/plan:normalize_kernels",
        "//schedules:normalize",
    ],
)

# For the separate steps, the 16-bit floats are cast on their way through the L1 cache.
axial_kernels(
    name = "plain",
    generator = ":generator",
    interface = ["//ops/plan:normalize_kernels"],
    lists = {
        "line_map": kernel_list(
            "LineMapArguments",
            [(name, "map", FLOATS) for name in "add mask exp rescale shift affine standardize".split(" ")],
            algorithm_type = "LineMap",
        ),
        "line_value": kernel_list(
            "LineValueArguments",
            [
                (name, "values", FLOATS)
                for name in "reciprocal reciprocal_root log mean inverse_deviation variance deviation".split(" ")
            ],
            algorithm_type = "LineValue",
        ),
        # The sums of magnitudes and of squares merge alike.
        "merge": kernel_list(
            "MergeArguments",
            [(name, "merge", FLOATS) for name in [
                "maximum",
                "magnitudes",
                "moments",
            ]],
            algorithm_type = "Statistic",
        ),
        "norm_rows": kernel_list(
            "NormRowsArguments",
            [(name, "norm_rows", "float32", WIDENED_HALVES) for name in [
                "affine",
                "standardize",
            ]],
            algorithm_type = "WholeRows",
        ),
        "softmax_rows": kernel_list(
            "SoftmaxRowsArguments",
            [(name, "softmax_rows", "float32", WIDENED_HALVES) for name in [
                "softmax",
                "log_softmax",
            ]],
            algorithm_type = "WholeRows",
        ),
        "statistic": kernel_list(
            "StatisticArguments",
            [(name, "rows columns", FLOATS) for name in [
                "maximum",
                "magnitudes",
                "squares",
                "exponentials",
                "moments",
            ]] + [("kept_exponentials", "rows", FLOATS)],
            algorithm_type = "Statistic",
            form_type = "StatisticForm",
        ),
    },
)
