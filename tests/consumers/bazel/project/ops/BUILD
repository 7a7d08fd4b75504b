load("@rules_cc//cc:defs.bzl", "cc_binary")

# This project's own ops/ folder has headers with the same paths as axial's.
cc_binary(
    name = "own_headers",
    srcs = [
        "own_headers.cc",
        "status.h",
    ],
    deps = ["@axial//ops:unsqueeze"],
)
