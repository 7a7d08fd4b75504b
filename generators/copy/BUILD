load("//generators:kernels.bzl", "FLOATS", "HALVES", "SIGNED", "UNSIGNED", "axial_kernels", "casts", "kernel_list")
load("//tools:defs.bzl", "axial_generator_binary", "axial_generator_library")

package(default_visibility = ["//:__subpackages__"])

axial_generator_library(
    name = "algorithms",
    hdrs = [
        "algorithms.h",
        "casts.h",
        "float8.h",
    ],
    deps = [
        "//generators:elements",
        "//generators:source",
        "//ops/plan:copy_kernels",
    ],
)

axial_generator_binary(
    name = "generator",
    srcs = ["generator.cc"],
    deps = [
        ":algorithms",
        "//generators:kernel",
        "//schedules:copy",
    ],
)

FLOAT8S = "float8_e4m3fn float8_e4m3fnuz float8_e5m2 float8_e5m2fnuz float8_e8m0fnu"

axial_kernels(
    name = "plain",
    generator = ":generator",
    interface = ["//ops/plan:copy_kernels"],
    lists = {
        # The casts that staging needs. Any other takes two kernels.
        "cast": kernel_list(
            "CastArguments",
            [(
                "cast",
                "dense",
                casts("bool", "uint32 uint64 float32"),
                casts("int8 uint8", "uint16 uint32 uint64 float32"),
                casts("int16 uint16", "uint32 uint64 float32"),
                casts(
                    "int32 uint32",
                    "uint64 " + FLOATS,
                ),
                casts("int64 uint64", FLOATS),
                "uint16>uint8",
                casts("uint32", "uint8 uint16"),
                casts("uint64", "uint8 uint16 uint32"),
                casts(
                    "float64 " + HALVES,
                    "float32",
                ),
                "float32>float64",
                casts(FLOATS, HALVES),
            )],
        ),
        "conjugate": kernel_list(
            "CastArguments",
            [("conjugate", "dense", "uint32 uint64")],
        ),
        "copy": kernel_list(
            "CopyArguments",
            [
                ("copy", "strided tiles", UNSIGNED),
                ("copy", "runs", "uint8"),
            ],
            form_type = "CopyForm",
        ),
        "every_nth": kernel_list(
            "CopyArguments",
            [("copy", "every_nth", UNSIGNED)],
        ),
        "float8_cast": kernel_list(
            "CastArguments",
            [
                (
                    "from_float8",
                    "dense",
                    casts(FLOAT8S, "float32"),
                ),
                (
                    "to_float8",
                    "dense",
                    casts("float32", FLOAT8S),
                ),
                (
                    "round_to_odd",
                    "dense",
                    casts("int32 uint32 int64 uint64 float64", "float32"),
                ),
            ],
        ),
        "lossy_cast": kernel_list(
            "CastArguments",
            [(
                "cast",
                "dense",
                casts(
                    FLOATS,
                    SIGNED + " " + UNSIGNED,
                ),
                casts("int64 uint64", HALVES),
            )],
        ),
        "nonzero": kernel_list(
            "CastArguments",
            [(
                "nonzero",
                "dense",
                casts(UNSIGNED, "uint8"),
            )],
        ),
        "table": kernel_list(
            "CopyArguments",
            [("copy", "table", UNSIGNED)],
        ),
    },
)
