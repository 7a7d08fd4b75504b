# Every kernel. Each costs build time and binary size, so the rarer dtypes have
# none of their own, and pass through a cast in cache-sized blocks.

load("//generators:kernels.bzl", "axial_kernels")

package(default_visibility = ["//:__subpackages__"])

FLOATS = " float32 float64"

HALVES = " float16 bfloat16"

WIDENED_HALVES = " float16>float32 bfloat16>float32"

SIGNED = " int8 int16 int32 int64"

UNSIGNED = " uint8 uint16 uint32 uint64"

# Integer arithmetic is unsigned, so that it wraps. Comparison is signed.
ARITHMETIC = FLOATS + " uint32 uint64"

ORDERED = FLOATS + " int32 int64"

# The other casts take two of these.
CASTS = " ".join([
    source + ">" + target
    for sources, targets in [
        ("int8 uint8", "uint16 uint32 uint64 float32"),
        ("int16 uint16", "uint32 uint64 float32"),
        (
            "int32 uint32",
            "uint64" + FLOATS,
        ),
        ("int64 uint64", FLOATS),
        ("uint16", "uint8"),
        ("uint32", "uint8 uint16"),
        ("uint64", "uint8 uint16 uint32"),
        (
            "float64" + HALVES,
            "float32",
        ),
        ("float32", "float64"),
        (FLOATS, HALVES),
    ]
    for source in sources.strip().split(" ")
    for target in targets.strip().split(" ")
])

# Staging never needs these.
LOSSY_CASTS = " ".join([
    source + ">" + target
    for sources, targets in [
        (
            FLOATS,
            SIGNED + UNSIGNED,
        ),
        ("int64 uint64", HALVES),
    ]
    for source in sources.strip().split(" ")
    for target in targets.strip().split(" ")
])

[
    axial_kernels(
        name = algorithm,
        dtypes = dtypes.strip().split(" "),
        forms = forms.split(" "),
        generator = "//generators:{}_generator".format(generator),
    )
    for generator, algorithm, forms, dtypes in [
        (
            "reduce",
            "sum",
            "rows columns wide_columns",
            ARITHMETIC + WIDENED_HALVES + " uint8>uint32",
        ),
        ("reduce", "sum", "packed", ARITHMETIC),
        ("reduce", "abs_sum", "rows columns wide_columns", ARITHMETIC),
        ("reduce", "square_sum", "rows columns wide_columns", ARITHMETIC),
        ("reduce", "square_sum", "packed", FLOATS),
        ("reduce", "product", "rows columns", ARITHMETIC),
        (
            "reduce",
            "extremum",
            "rows columns wide_columns",
            FLOATS + SIGNED + HALVES,
        ),
        ("reduce", "extremum", "packed", ORDERED),
        (
            "reduce",
            "arg",
            "rows long_rows columns",
            FLOATS + SIGNED + WIDENED_HALVES,
        ),
        ("reduce", "arg", "packed", ORDERED),
        ("reduce", "compensated_sum", "columns", FLOATS),
        (
            "scan",
            "cum_sum",
            "rows short_rows",
            ARITHMETIC + HALVES,
        ),
        ("scan", "cum_sum", "columns packed", ARITHMETIC),
        ("scan", "cum_sum", "pairs triples", "float32"),
        (
            "scan",
            "totals",
            "rows",
            ARITHMETIC + WIDENED_HALVES,
        ),
        ("scan", "totals", "columns", ARITHMETIC),
        ("scan", "chain", "columns", ARITHMETIC),
        ("scan", "cum_extremum", "rows short_rows columns", ORDERED),
        ("scan", "cum_arg", "rows columns", ORDERED),
        ("scan", "cum_product", "columns", ARITHMETIC),
        ("scan", "cum_log_sum_exp", "columns", "float64"),
        ("map", "copy", "strided table tiles", UNSIGNED),
        ("map", "copy", "runs", "uint8"),
        ("map", "cast", "dense", CASTS),
        ("map", "lossy_cast", "dense", LOSSY_CASTS),
        ("map", "nonzero", "dense", "uint8 uint16>uint8 uint32>uint8 uint64>uint8"),
        ("map", "conjugate", "dense", "uint32 uint64"),
        ("map", "divide", "dense", FLOATS),
        ("map", "scale", "dense", FLOATS),
        ("map", "scaled_sqrt", "dense", FLOATS),
        ("map", "shifted_exp", "dense", FLOATS),
        ("map", "shifted_log", "dense", FLOATS),
    ]
]
