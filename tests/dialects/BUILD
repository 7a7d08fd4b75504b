load("//tools:defs.bzl", "axial_cc_library", "axial_cc_test")

axial_cc_library(
    name = "support",
    testonly = True,
    srcs = ["support.cc"],
    hdrs = ["support.h"],
    visibility = [
        "//bindings/onnx:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//ops/dialects:inference_registry",
        "//ops/dialects:registry",
        "@com_google_absl//absl/strings",
    ],
)

axial_cc_test(
    name = "registry_test",
    size = "small",
    srcs = ["registry_test.cc"],
    deps = [
        ":support",
        "//ops/dialects:registry",
    ],
)

axial_cc_test(
    name = "execution_test",
    size = "small",
    srcs = ["execution_test.cc"],
    deps = [
        "//ops/dialects:execution_registry",
        "//ops/dialects:frameworks",
    ],
)

axial_cc_test(
    name = "replacement_test",
    size = "small",
    srcs = ["replacement_test.cc"],
    deps = [
        ":support",
        "//ops/dialects:registry",
        "@com_google_absl//absl/status",
    ],
)

axial_cc_test(
    name = "new_family_test",
    size = "small",
    srcs = ["new_family_test.cc"],
    deps = [
        ":support",
        "//ops:cast",
        "//ops/dialects:builtin",
        "//ops/dialects:canonical",
        "//ops/dialects:reader",
        "//ops/dialects:registry",
        "//ops/dialects:steps",
        "//ops/export:draft",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/strings",
    ],
)
