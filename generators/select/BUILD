load("//generators:kernels.bzl", "FLOATS", "SIGNED", "axial_kernels", "kernel_list")
load("//tools:defs.bzl", "axial_generator_binary", "axial_generator_library")

package(default_visibility = ["//:__subpackages__"])

axial_generator_library(
    name = "algorithms",
    hdrs = [
        "algorithms.h",
        "masses.h",
    ],
    deps = [
        "//generators:elements",
        "//generators:source",
        "//ops/plan:order",
        "//ops/plan:sample_kernels",
        "//ops/plan:select_kernels",
    ],
)

axial_generator_binary(
    name = "generator",
    srcs = ["generator.cc"],
    deps = [
        ":algorithms",
        "//generators:kernel",
        "//ops/plan:sample_kernels",
        "//ops/plan:select_kernels",
        "//schedules:select",
    ],
)

# The arguments make these serve unsigned integers and bfloat16 too.
KEYED = FLOATS + " float16 bool " + SIGNED

axial_kernels(
    name = "plain",
    generator = ":generator",
    interface = [
        "//ops/plan:sample_kernels",
        "//ops/plan:select_kernels",
    ],
    lists = {
        "logit_pass": kernel_list(
            "LogitPassArguments",
            [(each, "logits", FLOATS) for each in [
                "masses",
                "total",
                "tally",
                "survey",
                "mark_between",
            ]],
            algorithm_type = "LogitPass",
        ),
        "podium": kernel_list(
            "PodiumArguments",
            [("podium", "low high", KEYED)],
            form_type = "PodiumForm",
        ),
        "row_pass": kernel_list(
            "RowPassArguments",
            [
                ("group_maxima", "rows", KEYED),
                ("split", "rows", SIGNED),
                ("mark", "rows", KEYED),
            ],
            algorithm_type = "RowPass",
        ),
    },
)
