load("//tests:defs.bzl", "axial_suite_test")
load("//tools:defs.bzl", "axial_cc_test")

axial_suite_test(
    name = "hosts_test",
    size = "medium",
    srcs = ["hosts_test.cc"],
    deps = [
        "//runtime/pool:thread_pool",
        "//tests/support",
    ],
)

axial_suite_test(
    name = "threads_test",
    size = "medium",
    srcs = ["threads_test.cc"],
    tags = ["tsan"],
    deps = [
        "//runtime/pool:thread_pool",
        "//tests/support",
    ],
)

axial_cc_test(
    name = "stream_test",
    size = "small",
    srcs = ["stream_test.cc"],
    deps = ["//runtime:stream"],
)

axial_cc_test(
    name = "first_use_test",
    size = "small",
    srcs = ["first_use_test.cc"],
    tags = ["tsan"],
    deps = ["//ops:cumsum"],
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
    deps = ["//tests/support"],
)

axial_cc_test(
    name = "huge_test",
    size = "enormous",
    srcs = ["huge_test.cc"],
    copts = ["-O2"],
    tags = ["manual"],
    deps = [
        "//:axial",
        "//runtime/pool:thread_pool",
        "//tests/support:tensors",
    ],
)
