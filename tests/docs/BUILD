load("//tools:defs.bzl", "axial_cc_library", "axial_cc_test")

# The consumers' tests build the blocks of the other pages, and that of
# export.md needs ONNX's own library.
PAGES = ["//:README.md"] + ["//:docs/%s.md" % page for page in [
    "c_api",
    "cpp",
    "dialects",
    "indexing",
    "inference",
    "models",
    "normalization",
    "selection",
]]

genrule(
    name = "extract",
    srcs = PAGES + ["snippets.awk"],
    outs = ["snippets.inc"],
    cmd = "awk -f $(location snippets.awk) {} >$@".format(" ".join(["$(location %s)" % page for page in PAGES])),
)

axial_cc_library(
    name = "snippets",
    testonly = True,
    hdrs = ["snippets.inc"],
)

axial_cc_test(
    name = "snippets_test",
    size = "small",
    srcs = ["snippets_test.cc"],
    # C sets the fields that an initializer leaves out.
    copts = ["-Wno-missing-field-initializers"],
    tags = ["no_arm64"],
    target_compatible_with = ["@platforms//os:linux"],
    deps = [
        ":snippets",
        "//:axial",
        "//bindings/c",
        "//ops:cumsum",
        "//ops:norm",
        "//ops:sample",
        "//ops:softmax",
        "//ops:topk",
        "//ops/dialects:execution_registry",
        "//ops/graph:infer",
        "//ops/shape:reshape",
        "//ops/shape:symbolic",
        "//runtime/pool:thread_pool",
    ],
)
