load("//generators:kernels.bzl", "ARITHMETIC", "HALVES", "ORDERED", "WIDENED_HALVES", "axial_kernels", "kernel_list")
load("//tools:defs.bzl", "axial_generator_binary", "axial_generator_library")

package(default_visibility = ["//:__subpackages__"])

axial_generator_library(
    name = "algorithms",
    hdrs = [
        "algorithms.h",
        "scans.h",
    ],
    deps = [
        "//generators:elements",
        "//ops/plan:order",
        "//ops/plan:scan_kernels",
    ],
)

axial_generator_binary(
    name = "generator",
    srcs = ["generator.cc"],
    deps = [
        ":algorithms",
        "//generators:kernel",
        "//ops/plan:scan_kernels",
        "//schedules:scan",
    ],
)

axial_kernels(
    name = "plain",
    generator = ":generator",
    interface = ["//ops/plan:scan_kernels"],
    lists = {
        name: kernel_list(
            "TotalsArguments" if name == "totals" else "ScanArguments",
            [(name,) + entry for entry in entries],
            form_type = "ScanForm",
        )
        for name, entries in {
            "chain": [("columns", ARITHMETIC)],
            "cum_arg": [("rows columns", ORDERED)],
            "cum_extremum": [("rows short_rows columns", ORDERED)],
            "cum_log_sum_exp": [("columns", "float64")],
            "cum_product": [("columns", ARITHMETIC)],
            "cum_sum": [
                ("rows short_rows", ARITHMETIC, HALVES),
                ("columns packed", ARITHMETIC),
                ("pairs triples", "float32"),
            ],
            "totals": [
                ("rows", ARITHMETIC, WIDENED_HALVES),
                ("columns", ARITHMETIC),
            ],
        }.items()
    },
)
