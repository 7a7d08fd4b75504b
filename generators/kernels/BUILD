# Every kernel. Each costs build time and binary size, so the rarer dtypes have
# none of their own, and pass through a cast in cache-sized blocks.

load("//generators:kernels.bzl", "axial_kernels")

package(default_visibility = ["//:__subpackages__"])

FLOATS = [
    "float32",
    "float64",
]

HALVES = [
    "float16",
    "bfloat16",
]

HALVES_AS_FLOAT = [half + ">float32" for half in HALVES]

SIGNED = [
    "int8",
    "int16",
    "int32",
    "int64",
]

UNSIGNED = ["u" + dtype for dtype in SIGNED]

# Integer arithmetic is unsigned, so that it wraps. Comparison is signed.
ARITHMETIC = FLOATS + UNSIGNED[2:]

ORDERED = FLOATS + SIGNED[2:]

BOTH = [
    "rows",
    "columns",
]

CASTS = [
    "{}>{}".format(source, target)
    for sources, targets in [
        (
            [
                "int8",
                "uint8",
            ],
            UNSIGNED[1:] + ["float32"],
        ),
        (
            [
                "int16",
                "uint16",
            ],
            UNSIGNED[2:] + ["float32"],
        ),
        (
            [
                "int32",
                "uint32",
            ],
            ["uint64"] + FLOATS,
        ),
        (
            [
                "int64",
                "uint64",
            ],
            FLOATS + HALVES,
        ),
        (
            ["uint16"],
            UNSIGNED[:1],
        ),
        (
            ["uint32"],
            UNSIGNED[:2],
        ),
        (
            ["uint64"],
            UNSIGNED[:3],
        ),
        (
            HALVES + ["float64"],
            ["float32"],
        ),
        (
            ["float32"],
            ["float64"],
        ),
        (
            FLOATS,
            HALVES + SIGNED + UNSIGNED,
        ),
    ]
    for source in sources
    for target in targets
]

[
    axial_kernels(
        name = algorithm,
        dtypes = dtypes,
        forms = forms,
        generator = "//generators:{}_generator".format(generator),
    )
    for generator, algorithm, forms, dtypes in [
        (
            "reduce",
            "sum",
            BOTH,
            ARITHMETIC + HALVES_AS_FLOAT + ["uint8>uint32"],
        ),
        ("reduce", "abs_sum", BOTH, ARITHMETIC),
        ("reduce", "square_sum", BOTH, ARITHMETIC),
        ("reduce", "product", BOTH, ARITHMETIC),
        (
            "reduce",
            "extremum",
            BOTH,
            FLOATS + SIGNED + HALVES_AS_FLOAT,
        ),
        (
            "reduce",
            "arg",
            BOTH,
            FLOATS + SIGNED + HALVES_AS_FLOAT,
        ),
        (
            "reduce",
            "compensated_sum",
            ["columns"],
            FLOATS,
        ),
        (
            "scan",
            "cum_sum",
            BOTH,
            ARITHMETIC + HALVES,
        ),
        (
            "scan",
            "cum_sum",
            ["totals"],
            ARITHMETIC + HALVES_AS_FLOAT,
        ),
        ("scan", "cum_extremum", BOTH, ORDERED),
        (
            "scan",
            "cum_arg",
            ["columns"],
            ORDERED,
        ),
        (
            "scan",
            "cum_product",
            ["columns"],
            ARITHMETIC,
        ),
        (
            "scan",
            "cum_log_sum_exp",
            ["columns"],
            ["float64"],
        ),
        (
            "map",
            "copy",
            [
                "strided",
                "tiles",
            ],
            UNSIGNED,
        ),
        (
            "map",
            "copy",
            ["runs"],
            ["uint8"],
        ),
        (
            "map",
            "cast",
            ["dense"],
            CASTS,
        ),
        (
            "map",
            "nonzero",
            ["dense"],
            [dtype + ">uint8" for dtype in UNSIGNED],
        ),
        (
            "map",
            "conjugate",
            ["dense"],
            UNSIGNED[2:],
        ),
        (
            "map",
            "divide",
            ["dense"],
            FLOATS,
        ),
        (
            "map",
            "scale",
            ["dense"],
            FLOATS,
        ),
        (
            "map",
            "scaled_sqrt",
            ["dense"],
            FLOATS,
        ),
        (
            "map",
            "shifted_exp",
            ["dense"],
            FLOATS,
        ),
        (
            "map",
            "shifted_log",
            ["dense"],
            FLOATS,
        ),
    ]
]
