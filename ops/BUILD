load("//tools:defs.bzl", "axial_cc_library")

package(default_visibility = ["//:__subpackages__"])

exports_files(
    ["version.h"],
    visibility = ["//:__subpackages__"],
)

axial_cc_library(
    name = "version",
    hdrs = ["version.h"],
    visibility = ["//visibility:public"],
)

axial_cc_library(
    name = "builtins",
    hdrs = ["builtins.h"],
)

axial_cc_library(
    name = "address_space",
    hdrs = ["address_space.h"],
)

axial_cc_library(
    name = "status",
    hdrs = [
        "message.h",
        "status.h",
    ],
    visibility = ["//visibility:public"],
    deps = [":builtins"],
)

axial_cc_library(
    name = "absl_status",
    hdrs = ["absl_status.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":status",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
    ],
)

axial_cc_library(
    name = "tensor",
    hdrs = ["tensor.h"],
    visibility = ["//visibility:public"],
    deps = ["//ops/shape:basics"],
)

axial_cc_library(
    name = "context",
    hdrs = [
        "addresses.h",
        "context.h",
    ],
    visibility = ["//visibility:public"],
)

axial_cc_library(
    name = "unsqueeze",
    hdrs = ["unsqueeze.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":status",
        ":tensor",
        "//ops/plan:checks",
        "//ops/shape:basics",
        "//ops/shape:unsqueeze",
    ],
)

axial_cc_library(
    name = "squeeze",
    hdrs = ["squeeze.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":status",
        ":tensor",
        "//ops/plan:checks",
        "//ops/shape:basics",
        "//ops/shape:reduce",
        "//ops/shape:squeeze",
    ],
)

axial_cc_library(
    name = "reshape",
    hdrs = ["reshape.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":status",
        ":tensor",
        "//ops/plan:checks",
        "//ops/shape:basics",
        "//ops/shape:reshape",
    ],
)

axial_cc_library(
    name = "flatten",
    hdrs = ["flatten.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":reshape",
        ":status",
        ":tensor",
        "//ops/shape:flatten",
    ],
)

axial_cc_library(
    name = "options",
    hdrs = ["options.h"],
    visibility = ["//visibility:public"],
    deps = ["//ops/shape:basics"],
)

axial_cc_library(
    name = "plan",
    hdrs = ["plan.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":context",
        ":status",
        "//ops/plan:order",
        "//ops/plan:outline",
        "//ops/plan:run",
    ],
)

axial_cc_library(
    name = "cumsum",
    hdrs = ["cumsum.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":options",
        ":plan",
        ":tensor",
        "//ops/plan:scan_calls",
        "//runtime/scan:cumsum",
    ],
)

axial_cc_library(
    name = "cumprod",
    hdrs = ["cumprod.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":options",
        ":plan",
        ":tensor",
        "//ops/plan:scan_calls",
        "//runtime/scan:cumprod",
    ],
)

axial_cc_library(
    name = "cummax",
    hdrs = ["cummax.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":options",
        ":plan",
        ":tensor",
        "//ops/plan:scan_calls",
        "//runtime/scan:cummax",
    ],
)

axial_cc_library(
    name = "logcumsumexp",
    hdrs = ["logcumsumexp.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":options",
        ":plan",
        ":tensor",
        "//ops/plan:scan_calls",
        "//runtime/scan:logcumsumexp",
    ],
)

axial_cc_library(
    name = "scan",
    hdrs = ["scan.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":cummax",
        ":cumprod",
        ":cumsum",
        ":logcumsumexp",
    ],
)

axial_cc_library(
    name = "reduce",
    hdrs = ["reduce.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":builtins",
        ":plan",
        ":tensor",
        "//ops/plan:reduce",
        "//ops/shape:reduce",
        "//runtime/reduce",
    ],
)

axial_cc_library(
    name = "argmax",
    hdrs = ["argmax.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":options",
        ":plan",
        ":tensor",
        "//ops/plan:arg",
        "//ops/shape:arg",
        "//runtime/reduce:arg",
    ],
)

axial_cc_library(
    name = "topk",
    hdrs = ["topk.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":plan",
        ":tensor",
        "//ops/plan:topk",
        "//ops/shape:topk",
        "//runtime/select:topk",
    ],
)

axial_cc_library(
    name = "sample",
    hdrs = ["sample.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":plan",
        ":sample_options",
        ":tensor",
        "//ops/plan:sample",
        "//ops/shape:sample",
        "//runtime/select:sample",
    ],
)

axial_cc_library(
    name = "sample_options",
    hdrs = ["sample_options.h"],
    deps = [
        ":tensor",
    ],
)

axial_cc_library(
    name = "transpose",
    hdrs = ["transpose.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":options",
        ":plan",
        ":tensor",
        "//ops/plan:copy",
        "//ops/shape:transpose",
        "//runtime/copy:transpose",
    ],
)

axial_cc_library(
    name = "cast",
    hdrs = ["cast.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":options",
        ":plan",
        ":tensor",
        "//ops/plan:copy",
        "//runtime/copy:execute_cast",
    ],
)

axial_cc_library(
    name = "reshape_copy",
    hdrs = ["reshape_copy.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":plan",
        ":tensor",
        "//ops/plan:copy",
        "//runtime/copy:reshape",
    ],
)

axial_cc_library(
    name = "softmax",
    hdrs = ["softmax.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":plan",
        ":tensor",
        "//ops/plan:softmax",
        "//ops/shape:normalize",
        "//runtime/normalize:softmax",
    ],
)

axial_cc_library(
    name = "norm",
    hdrs = ["norm.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":plan",
        ":tensor",
        "//ops/plan:norm",
        "//ops/shape:normalize",
        "//runtime/normalize:norm",
    ],
)

axial_cc_library(
    name = "variance",
    hdrs = ["variance.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":plan",
        ":tensor",
        "//ops/plan:norm",
        "//ops/shape:reduce",
        "//runtime/normalize:norm",
    ],
)

axial_cc_library(
    name = "tensor_list",
    hdrs = ["tensor_list.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":context",
        ":tensor",
    ],
)

axial_cc_library(
    name = "concat",
    hdrs = ["concat.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":plan",
        ":tensor",
        ":tensor_list",
        "//ops/plan:parts",
        "//ops/shape:concat",
        "//runtime/index:parts",
    ],
)

axial_cc_library(
    name = "copy",
    hdrs = ["copy.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":plan",
        ":tensor",
        "//ops/plan:rearrange",
        "//runtime/index:move",
    ],
)

axial_cc_library(
    name = "depth_to_space",
    hdrs = ["depth_to_space.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":plan",
        ":tensor",
        "//ops/plan:rearrange",
        "//ops/shape:depth_to_space",
        "//runtime/index:move",
    ],
)

axial_cc_library(
    name = "expand",
    hdrs = ["expand.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":status",
        ":tensor",
        "//ops/plan:checks",
        "//ops/shape:basics",
        "//ops/shape:expand",
    ],
)

axial_cc_library(
    name = "gather",
    hdrs = ["gather.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":plan",
        ":tensor",
        "//ops/plan:gather",
        "//ops/shape:gather",
        "//runtime/index:gather",
    ],
)

axial_cc_library(
    name = "pad",
    hdrs = ["pad.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":plan",
        ":tensor",
        "//ops/plan:pad",
        "//ops/shape:pad",
        "//runtime/index:pad",
    ],
)

axial_cc_library(
    name = "slice",
    hdrs = ["slice.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":status",
        ":tensor",
        "//ops/plan:checks",
        "//ops/shape:basics",
        "//ops/shape:slice",
    ],
)

axial_cc_library(
    name = "split",
    hdrs = ["split.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":plan",
        ":tensor",
        ":tensor_list",
        "//ops/plan:parts",
        "//ops/shape:split",
        "//runtime/index:parts",
    ],
)

axial_cc_library(
    name = "tile",
    hdrs = ["tile.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":plan",
        ":tensor",
        "//ops/plan:rearrange",
        "//ops/shape:tile",
        "//runtime/index:move",
    ],
)

axial_cc_library(
    name = "ops",
    visibility = ["//visibility:public"],
    deps = [
        ":argmax",
        ":cast",
        ":concat",
        ":copy",
        ":depth_to_space",
        ":expand",
        ":flatten",
        ":gather",
        ":norm",
        ":pad",
        ":reduce",
        ":reshape",
        ":reshape_copy",
        ":sample",
        ":scan",
        ":slice",
        ":softmax",
        ":split",
        ":squeeze",
        ":tile",
        ":topk",
        ":transpose",
        ":unsqueeze",
        ":variance",
        ":version",
        "//runtime:isa",
    ],
)
