load("//tests:defs.bzl", "NEEDS_LINUX", "NEEDS_THREADS", "axial_suite_test")
load("//tools:defs.bzl", "axial_cc_library", "axial_cc_test")

axial_suite_test(
    name = "hosts_test",
    size = "medium",
    srcs = ["hosts_test.cc"],
    target_compatible_with = NEEDS_THREADS,
    deps = [
        "//runtime/pool:thread_pool",
        "//tests/support",
        "//tests/support:trials",
    ],
)

axial_suite_test(
    name = "threads_test",
    size = "medium",
    srcs = ["threads_test.cc"],
    tags = ["tsan"],
    target_compatible_with = NEEDS_THREADS,
    deps = [
        "//runtime/pool:thread_pool",
        "//tests/support",
        "//tests/support:settings",
        "//tests/support:trials",
    ],
)

axial_cc_test(
    name = "portable_test",
    size = "small",
    srcs = ["portable_test.cc"],
    deps = [
        "//ops:builtins",
        "//ops/plan:outline",
        "//runtime:uint128",
        "@com_google_absl//absl/numeric:int128",
    ],
)

axial_cc_test(
    name = "stream_test",
    size = "small",
    srcs = ["stream_test.cc"],
    deps = ["//runtime/platform:stream"],
)

axial_cc_test(
    name = "first_use_test",
    size = "small",
    srcs = ["first_use_test.cc"],
    tags = ["tsan"],
    target_compatible_with = NEEDS_THREADS,
    deps = ["//ops:cumsum"],
)

# An emulator takes too long to map terabytes, and a sanitizer has no room.
axial_cc_test(
    name = "far_rows_test",
    size = "medium",
    srcs = ["far_rows_test.cc"],
    tags = [
        "no_arm64",
        "no_asan",
    ],
    target_compatible_with = NEEDS_LINUX,
    deps = [
        "//ops:cumsum",
        "//runtime:observer",
        "//runtime/pool:thread_pool",
        "//tests/support:tensors",
        "//tests/support:trials",
    ],
)

axial_cc_test(
    name = "changing_input_test",
    size = "medium",
    srcs = ["changing_input_test.cc"],
    tags = [
        "no_arm64",
        "no_asan",
    ],
    target_compatible_with = NEEDS_THREADS,
    deps = [
        "//tests/support:settings",
        "//tests/support:tensors",
        "//tests/support:trials",
    ],
)

axial_cc_library(
    name = "stack",
    testonly = True,
    hdrs = ["stack.h"],
    target_compatible_with = NEEDS_LINUX,
    deps = [
        "//tests/support:tensors",
        "@com_google_googletest//:gtest",
    ],
)

# The sanitizers bring their own allocator, larger frames and huge mappings.
axial_cc_test(
    name = "resources_test",
    size = "medium",
    srcs = [
        "allocation_test.cc",
        "limits_test.cc",
    ],
    linkopts = ["-static"] + ["-Wl,--wrap=" + name for name in [
        "aligned_alloc",
        "calloc",
        "malloc",
        "posix_memalign",
    ]],
    tags = ["no_asan"],
    target_compatible_with = NEEDS_LINUX,
    deps = [
        ":stack",
        "//tests/normalize:calls",
        "//tests/select:calls",
        "//tests/support",
        "//tests/support:tensors",
        "//tests/support:trials",
    ],
)

axial_cc_test(
    name = "huge_test",
    size = "enormous",
    srcs = [
        "huge_indexing_test.cc",
        "huge_test.cc",
    ],
    copts = ["-O2"],
    tags = ["manual"],
    target_compatible_with = NEEDS_LINUX,
    deps = [
        "//:axial",
        "//ops:concat",
        "//ops:copy",
        "//ops:gather",
        "//ops:pad",
        "//ops:slice",
        "//ops:split",
        "//ops:tile",
        "//runtime/pool:thread_pool",
        "//tests/support:tensors",
    ],
)

# As for resources_test. An emulator takes too long to map the far strides.
axial_cc_test(
    name = "indexing_limits_test",
    size = "medium",
    srcs = ["indexing_limits_test.cc"],
    linkopts = [
        "-static",
        "-Wl,--wrap=malloc",
        "-Wl,--wrap=posix_memalign",
    ],
    tags = [
        "no_arm64",
        "no_asan",
    ],
    target_compatible_with = NEEDS_LINUX,
    deps = [
        ":stack",
        "//ops:gather",
        "//runtime:observer",
        "//tests/support:indexing",
        "//tests/support:settings",
        "//tests/support:tensors",
    ],
)
