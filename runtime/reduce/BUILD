load("//tools:defs.bzl", "axial_cc_library")

package(default_visibility = ["//:__subpackages__"])

axial_cc_library(
    name = "segments",
    hdrs = [
        "fetch_in_order.h",
        "segments.h",
    ],
    deps = [
        "//ops/plan:reduce",
        "//runtime:isa",
        "//runtime:kernel",
        "//runtime:lines",
        "//runtime/copy:convert",
    ],
)

axial_cc_library(
    name = "fold",
    srcs = ["fold.cc"],
    hdrs = ["fold.h"],
    deps = [
        ":segments",
        "//generators/kernels:abs_sum_columns",
        "//generators/kernels:abs_sum_rows",
        "//generators/kernels:abs_sum_wide_columns",
        "//generators/kernels:compensated_sum_columns",
        "//generators/kernels:extremum_columns",
        "//generators/kernels:extremum_packed",
        "//generators/kernels:extremum_rows",
        "//generators/kernels:extremum_wide_columns",
        "//generators/kernels:product_columns",
        "//generators/kernels:product_rows",
        "//generators/kernels:square_sum_columns",
        "//generators/kernels:square_sum_packed",
        "//generators/kernels:square_sum_rows",
        "//generators/kernels:square_sum_wide_columns",
        "//generators/kernels:sum_columns",
        "//generators/kernels:sum_packed",
        "//generators/kernels:sum_rows",
        "//generators/kernels:sum_wide_columns",
        "//runtime:kernel",
        "//runtime:launch",
    ],
)

axial_cc_library(
    name = "reduce",
    srcs = [
        "reduce.cc",
        "serial_product.cc",
    ],
    hdrs = [
        "row_values.h",
        "serial_product.h",
    ],
    deps = [
        ":fold",
        ":segments",
        "//generators/kernels:divide_dense",
        "//generators/kernels:product_columns",
        "//generators/kernels:scale_dense",
        "//generators/kernels:scaled_sqrt_dense",
        "//generators/kernels:shifted_exp_dense",
        "//generators/kernels:shifted_log_dense",
        "//runtime:launch",
        "//runtime/copy:cast",
    ],
)

axial_cc_library(
    name = "arg",
    srcs = ["arg.cc"],
    deps = [
        ":segments",
        "//generators/kernels:arg_columns",
        "//generators/kernels:arg_long_rows",
        "//generators/kernels:arg_packed",
        "//generators/kernels:arg_rows",
        "//runtime:launch",
    ],
)
