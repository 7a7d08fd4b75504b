load("@rules_cc//cc:defs.bzl", "cc_binary")

cc_binary(
    name = "logits",
    srcs = ["logits.c"],
    copts = [
        "-Wall",
        "-Wextra",
    ],
    deps = ["//bindings/c"],
)

# One file, which needs no server.
genrule(
    name = "page",
    srcs = [
        "page.html",
        ":logits",
    ],
    outs = ["index.html"],
    cmd = "sed '/The build puts/r $(location :logits)' $(location page.html) >$@",
    target_compatible_with = ["@platforms//cpu:wasm32"],
)
