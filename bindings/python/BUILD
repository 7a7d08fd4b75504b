load("//tools:defs.bzl", "axial_cc_library")
load(":package.bzl", "python_package")

# Everything here is manual, since only this package needs Python's headers.

PYTHON_FILES = glob(["axial/*"])

# nanobind asks for these in code that includes it. Without NDEBUG it checks for
# the GIL at each change of a reference count.
COPTS = [
    "-DNDEBUG",
    "-fno-strict-aliasing",
    "-fvisibility=hidden",
]

python_package(
    name = "package",
    srcs = PYTHON_FILES,
    deps = [
        ":dialects",
        ":graph",
        ":module",
    ],
)

# The licences of the code that is linked into the extension, for the wheel.
genrule(
    name = "notices",
    srcs = [
        "@axial_dlpack//:LICENSE",
        "@axial_fxdiv//:LICENSE",
        "@axial_halide//:LICENSE.txt",
        "@axial_nanobind//:nanobind-3.1.0.dist-info/licenses/LICENSE",
        "@axial_pthreadpool//:LICENSE",
        "@com_google_absl//:LICENSE",
    ],
    outs = ["NOTICES.txt"],
    cmd = "tail --lines=+1 $(SRCS) >$@",
    tags = ["manual"],
)

axial_cc_library(
    name = "conversions",
    srcs = [
        "arguments.cc",
        "array.cc",
        "call.cc",
        "call_key.cc",
        "dlpack_import.cc",
        "dtypes.cc",
        "errors.cc",
        "kept_plans.cc",
        "result_memory.cc",
        "threads.cc",
    ],
    hdrs = [
        "arguments.h",
        "array.h",
        "call.h",
        "call_key.h",
        "dlpack_import.h",
        "dtypes.h",
        "errors.h",
        "kept_plans.h",
        "module.h",
        "numpy_api.h",
        "result_memory.h",
        "threads.h",
    ],
    copts = COPTS,
    linkstatic = True,
    tags = ["manual"],
    deps = [
        "//bindings/dlpack:dl_tensor",
        "//ops:context",
        "//ops:options",
        "//ops:plan",
        "//ops:status",
        "//ops:tensor",
        "//ops:tensor_list",
        "//ops/shape:basics",
        "//runtime/platform:aligned_memory",
        "//runtime/platform:threads",
        "//runtime/pool:thread_pool",
        "//third_party:dlpack",
        "//third_party:nanobind",
        "//third_party:numpy",
    ],
)

axial_cc_library(
    name = "module",
    srcs = [
        "copies.cc",
        "indexing.cc",
        "module.cc",
        "normalize.cc",
        "numpy_reductions.cc",
        "plan_keeper.cc",
        "reductions.cc",
        "scans.cc",
        "selection.cc",
        "view_ops.cc",
    ],
    copts = COPTS,
    linkstatic = True,
    tags = ["manual"],
    deps = [
        ":conversions",
        "//ops:argmax",
        "//ops:cast",
        "//ops:concat",
        "//ops:copy",
        "//ops:depth_to_space",
        "//ops:expand",
        "//ops:flatten",
        "//ops:gather",
        "//ops:norm",
        "//ops:pad",
        "//ops:reduce",
        "//ops:reshape",
        "//ops:reshape_copy",
        "//ops:sample",
        "//ops:scan",
        "//ops:slice",
        "//ops:softmax",
        "//ops:split",
        "//ops:squeeze",
        "//ops:tile",
        "//ops:topk",
        "//ops:transpose",
        "//ops:unsqueeze",
        "//ops:variance",
        "//ops:version",
        "//ops/shape:reshape",
        "//runtime:isa",
        "//runtime:observer",
        "//third_party:nanobind",
    ],
    alwayslink = True,
)

axial_cc_library(
    name = "registry",
    srcs = ["registry.cc"],
    hdrs = ["registry.h"],
    # It handles no element, and compiles faster so.
    copts = COPTS + ["-Os"],
    linkstatic = True,
    tags = ["manual"],
    deps = [
        "//ops/dialects:execution_registry",
        "//ops/dialects:registry",
    ],
)

axial_cc_library(
    name = "dialects",
    srcs = [
        "dialects.cc",
        "node_argument.cc",
        "run_node.cc",
    ],
    hdrs = ["node_argument.h"],
    copts = COPTS,
    linkstatic = True,
    tags = ["manual"],
    deps = [
        ":conversions",
        ":registry",
        "//ops/dialects:basics",
        "//ops/dialects:node",
        "//ops/dialects:registry",
        "//ops/dialects:steps",
        "@com_google_absl//absl/status",
    ],
    alwayslink = True,
)

axial_cc_library(
    name = "infer_model",
    srcs = ["infer_model.cc"],
    hdrs = ["infer_model.h"],
    copts = COPTS,
    linkstatic = True,
    tags = ["manual"],
    deps = [
        "//ops/graph:infer",
        "//ops/graph:model",
    ],
)

axial_cc_library(
    name = "graph",
    srcs = ["graph.cc"],
    copts = COPTS,
    linkstatic = True,
    tags = ["manual"],
    deps = [
        ":conversions",
        ":infer_model",
        "//ops/graph:expression",
        "//ops/graph:model",
        "//third_party:nanobind",
    ],
    alwayslink = True,
)
