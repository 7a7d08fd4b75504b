"""The C++ rules that every axial package uses."""

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_test")

_WARNINGS = ["-Wall", "-Wextra"]

# Shipped code is optimised in fastbuild too, which is most users' default.
_OPTIMISED = [
    "-fdata-sections",
    "-ffunction-sections",
    # A fused multiply-add would give different bits on ARM.
    "-ffp-contract=off",
    # Packing fresh stores into vectors stalls the short code between kernels.
    "-fno-tree-slp-vectorize",
] + select({
    Label("//tools:debug"): [],
    "//conditions:default": ["-O2"],
})

# Generators spend their time inside libHalide, and Halide.h is slow to optimise.
# A user's --cxxopt does not reach tools, so they name their own standard.
_GENERATOR_COPTS = _WARNINGS + ["-O0", "-std=c++17"]

def _library(**kwargs):
    cc_library(include_prefix = "axial", strip_include_prefix = "/", **kwargs)

def axial_cc_library(name, copts = [], testonly = False, **kwargs):
    """A cc_library whose `hdrs` are included as "axial/<path from the root>".

    Args:
      name: The target's name.
      copts: Added after the project's own.
      testonly: As for cc_library. Such a library is left unoptimised.
      **kwargs: Passed to cc_library.
    """
    _library(
        name = name,
        copts = _WARNINGS + ([] if testonly else _OPTIMISED) + copts,
        testonly = testonly,
        **kwargs
    )

def axial_cc_binary(name, copts = [], **kwargs):
    """An optimised cc_binary.

    Args:
      name: The target's name.
      copts: Added after the project's own.
      **kwargs: Passed to cc_binary.
    """
    cc_binary(name = name, copts = _WARNINGS + _OPTIMISED + copts, **kwargs)

def axial_cc_test(name, copts = [], deps = [], **kwargs):
    """A cc_test with GoogleTest, GoogleMock and their main().

    Args:
      name: The target's name.
      copts: Added after the project's own.
      deps: The code under test.
      **kwargs: Passed to cc_test.
    """
    cc_test(
        name = name,
        copts = _WARNINGS + copts,
        deps = deps + ["@com_google_googletest//:gtest", "@com_google_googletest//:gtest_main"] + select({
            Label("//tools:wasm32"): [Label("//tests/support:node")],
            "//conditions:default": [],
        }),
        **kwargs
    )

def axial_generator_library(name, deps = [], **kwargs):
    """Code that includes Halide.h. It is manual, so only built as part of a tool.

    Args:
      name: The target's name.
      deps: Dependencies besides Halide.
      **kwargs: Passed to cc_library.
    """
    _library(
        name = name,
        copts = _GENERATOR_COPTS,
        tags = ["manual"],
        deps = deps + [Label("@axial_halide//:halide")],
        **kwargs
    )

def axial_generator_binary(name, deps = [], **kwargs):
    """A program that emits kernels. It is manual, so only built as a tool.

    Args:
      name: The target's name.
      deps: Dependencies besides Halide; @axial_halide//:gengen has a main().
      **kwargs: Passed to cc_binary.
    """
    cc_binary(
        name = name,
        copts = _GENERATOR_COPTS,
        tags = ["manual"],
        deps = deps + [Label("@axial_halide//:halide")],
        **kwargs
    )
