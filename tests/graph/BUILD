load("//tools:defs.bzl", "axial_cc_test")

# tests/python/model_*_test.py check the rules, against ONNX Runtime.
axial_cc_test(
    name = "graph_test",
    size = "small",
    srcs = ["graph_test.cc"],
    deps = [
        "//ops/graph:expression",
        "//ops/graph:infer",
        "//ops/graph:model",
        "//ops/shape:basics",
        "//ops/shape:reshape",
        "//ops/shape:slice",
    ],
)
