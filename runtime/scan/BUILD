load("//tools:defs.bzl", "axial_cc_library")

package(default_visibility = ["//:__subpackages__"])

axial_cc_library(
    name = "scanner",
    srcs = [
        "interleaved.cc",
        "run_scan.cc",
        "scanner.cc",
        "short_rows.cc",
    ],
    hdrs = [
        "interleaved.h",
        "run_scan.h",
        "scanner.h",
        "short_rows.h",
    ],
    deps = [
        "//ops/plan:copy",
        "//ops/plan:problem",
        "//ops/plan:scan",
        "//runtime:isa",
        "//runtime:kernel",
        "//runtime:launch",
        "//runtime:lines",
        "//runtime:stream",
        "//runtime/copy",
        "//runtime/copy:convert",
    ],
)

axial_cc_library(
    name = "cumsum",
    srcs = ["cumsum.cc"],
    deps = [
        ":scanner",
        "//generators/kernels:chain_columns",
        "//generators/kernels:cum_sum_columns",
        "//generators/kernels:cum_sum_packed",
        "//generators/kernels:cum_sum_pairs",
        "//generators/kernels:cum_sum_rows",
        "//generators/kernels:cum_sum_short_rows",
        "//generators/kernels:cum_sum_triples",
        "//generators/kernels:totals_columns",
        "//generators/kernels:totals_rows",
        "//ops/plan:scan",
        "//runtime:lines",
        "//runtime/copy",
    ],
)

axial_cc_library(
    name = "cumprod",
    srcs = ["cumprod.cc"],
    deps = [
        ":scanner",
        "//generators/kernels:cum_product_columns",
    ],
)

axial_cc_library(
    name = "cummax",
    srcs = ["cummax.cc"],
    deps = [
        ":scanner",
        "//generators/kernels:cum_arg_columns",
        "//generators/kernels:cum_arg_rows",
        "//generators/kernels:cum_extremum_columns",
        "//generators/kernels:cum_extremum_rows",
        "//generators/kernels:cum_extremum_short_rows",
        "//runtime:lines",
    ],
)

axial_cc_library(
    name = "logcumsumexp",
    srcs = ["logcumsumexp.cc"],
    deps = [
        ":scanner",
        "//generators/kernels:cum_log_sum_exp_columns",
        "//runtime:lines",
    ],
)
