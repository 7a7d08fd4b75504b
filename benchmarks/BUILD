load("//tools:defs.bzl", "axial_cc_binary")

# Static, so that a build with --config=arm64 runs on any AArch64 Linux board.
axial_cc_binary(
    name = "ops_benchmark",
    srcs = ["ops_benchmark.cc"],
    linkopts = ["-static"],
    deps = [
        "//ops:argmax",
        "//ops:cumsum",
        "//ops:reduce",
        "//ops:transpose",
        "//runtime:isa",
        "//runtime/pool:thread_pool",
        "@com_github_google_benchmark//:benchmark",
    ],
)
