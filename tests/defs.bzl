"""Rules for the tests of the executing ops."""

load("//tools:defs.bzl", "axial_cc_library", "axial_cc_test")

# Values of target_compatible_with. Bazel reports such a test as skipped.

# For one that maps terabytes, wraps malloc, or loads Halide.
NEEDS_LINUX = ["@platforms//os:linux"]

# WebAssembly is built without them. `@platforms//:incompatible` would need
# rules_license.
NEEDS_THREADS = select({
    Label("//tools:wasm32"): NEEDS_LINUX,
    "//conditions:default": [],
})

def axial_test_library(name, copts = [], **kwargs):
    """Test code that loops over elements, and so is optimised.

    Args:
      name: The target's name.
      copts: Added after the project's own.
      **kwargs: Passed to axial_cc_library.
    """
    axial_cc_library(
        name = name,
        testonly = True,
        # Without fused multiply-adds a seed gives the same input on every CPU.
        copts = ["-O1", "-ffp-contract=off"] + copts,
        **kwargs
    )

def axial_suite_test(name, srcs, deps, copts = [], **kwargs):
    """A test that //tests/targets:suite also links, as `name`_cases.

    Args:
      name: The test's name.
      srcs: Its sources.
      deps: What they use.
      copts: Added after the project's own.
      **kwargs: Passed to axial_cc_test.
    """
    axial_cc_library(
        name = name + "_cases",
        testonly = True,
        srcs = srcs,
        copts = ["-ffp-contract=off"] + copts,
        visibility = ["//tests:__subpackages__"],
        deps = deps + ["@com_google_googletest//:gtest"],
        alwayslink = True,
        tags = ["manual"],
    )
    axial_cc_test(name = name, deps = [name + "_cases"], **kwargs)
