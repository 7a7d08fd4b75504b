load("//generators:kernels.bzl", "UNSIGNED", "axial_kernels", "casts", "kernel_list")
load("//tools:defs.bzl", "axial_generator_binary", "axial_generator_library")

package(default_visibility = ["//:__subpackages__"])

axial_generator_library(
    name = "algorithms",
    hdrs = ["algorithms.h"],
    deps = [
        "//generators:source",
        "//ops/plan:copy_kernels",
        "//ops/plan:index_kernels",
    ],
)

axial_generator_binary(
    name = "generator",
    srcs = ["generator.cc"],
    deps = [
        ":algorithms",
        "//generators:kernel",
        "//schedules:gather",
        "//schedules:index",
    ],
)

axial_kernels(
    name = "plain",
    generator = ":generator",
    interface = ["//ops/plan:index_kernels"],
    lists = {
        "frame": kernel_list(
            "CopyArguments",
            [("frame", "rows", UNSIGNED)],
        ),
        "gather": kernel_list(
            "GatherArguments",
            [
                ("gather", "words line_of_words", UNSIGNED),
                ("gather", "stacks", "uint8 uint16 uint32"),
                ("gather", "runs line_of_runs", "uint8"),
            ],
            form_type = "GatherForm",
        ),
        "index_check": kernel_list(
            "IndexArguments",
            [(
                "index_check",
                "dense",
                casts("int32 int64", "uint64"),
            )],
        ),
        "interleave": kernel_list(
            "MoveArguments",
            [("interleave", "two three four", UNSIGNED)],
            form_type = "PartCount",
        ),
        "join": kernel_list(
            "CopyArguments",
            [("join", "two three four", "uint8")],
            form_type = "PartCount",
        ),
        "mirror": kernel_list(
            "MoveArguments",
            [("mirror", "pixels channels", "uint8 uint16")],
            form_type = "MirrorForm",
        ),
        "pick": kernel_list(
            "CopyArguments",
            [("pick", "reversed spaced", UNSIGNED)],
            form_type = "PickForm",
        ),
        "positions": kernel_list(
            "IndexArguments",
            [(
                "positions",
                "strided",
                casts("int32 int64", "int32"),
            )],
        ),
    },
)
