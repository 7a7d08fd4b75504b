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
        "//ops:builtins",
        "//ops/plan:scan",
        "//ops/plan:scan_kernels",
        "//runtime:block",
        "//runtime:kernel",
        "//runtime:lines",
        "//runtime:workers",
        "//runtime/copy",
        "//runtime/copy:convert",
        "//runtime/platform:cpu",
        "//runtime/platform:stream",
    ],
)

axial_cc_library(
    name = "cumsum",
    srcs = ["cumsum.cc"],
    hdrs = ["cumsum.h"],
    deps = [
        ":scanner",
        "//generators/scan:chain",
        "//generators/scan:cum_sum",
        "//generators/scan:totals",
        "//ops/plan:outline",
        "//ops/plan:scan",
        "//runtime:lines",
        "//runtime/copy",
    ],
)

axial_cc_library(
    name = "cumprod",
    srcs = ["cumprod.cc"],
    hdrs = ["cumprod.h"],
    deps = [
        ":scanner",
        "//generators/scan:cum_product",
        "//ops/plan:outline",
        "//ops/plan:scan",
    ],
)

axial_cc_library(
    name = "cummax",
    srcs = ["cummax.cc"],
    hdrs = ["cummax.h"],
    deps = [
        ":scanner",
        "//generators/scan:cum_arg",
        "//generators/scan:cum_extremum",
        "//ops/plan:outline",
        "//ops/plan:scan",
    ],
)

axial_cc_library(
    name = "logcumsumexp",
    srcs = ["logcumsumexp.cc"],
    hdrs = ["logcumsumexp.h"],
    deps = [
        ":scanner",
        "//generators/scan:cum_log_sum_exp",
        "//ops/plan:outline",
        "//ops/plan:scan",
    ],
)
