"""The rule for a fuzz target."""

load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//tools:defs.bzl", "axial_cc_library", "axial_cc_test")

def axial_fuzzer(name, deps, tags = []):
    """Builds `name`_fuzzer.cc, which defines LLVMFuzzerTestOneInput, twice over.

    `name`_fuzzer is the libFuzzer program that tests/fuzz/run builds and runs.
    `name`_test is an ordinary test that replays the generated corpus.

    Args:
      name: What is fuzzed.
      deps: What the source uses.
      tags: For the test.
    """
    axial_cc_library(
        name = name + "_target",
        testonly = True,
        srcs = [name + "_fuzzer.cc"],
        tags = ["manual"],
        deps = deps,
        alwayslink = True,
    )
    cc_binary(
        name = name + "_fuzzer",
        testonly = True,
        linkopts = ["-fsanitize=fuzzer"],
        tags = ["manual"],
        deps = [name + "_target"],
    )
    axial_cc_test(
        name = name + "_test",
        size = "small",
        tags = tags,
        deps = [name + "_target", Label(":replay")],
    )
