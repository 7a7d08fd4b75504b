load("//tests:defs.bzl", "NEEDS_LINUX")
load("//tools:defs.bzl", "axial_cc_test")

# Halide is there only for the build machine, and without sanitizers.
axial_cc_test(
    name = "passes_test",
    size = "medium",
    srcs = ["passes_test.cc"],
    tags = [
        "no_arm64",
        "no_asan",
    ],
    target_compatible_with = NEEDS_LINUX + ["@platforms//cpu:x86_64"],
    deps = [
        "//schedules/lowering:add_on_multipliers",
        "//schedules/lowering:blend_channels",
        "//schedules/lowering:choose_minima",
        "//schedules/lowering:copy_runs",
        "//schedules/lowering:gather_words",
        "//schedules/lowering:halves",
        "//schedules/lowering:intrinsics",
        "//schedules/lowering:keep",
        "//schedules/lowering:keep_in_registers",
        "//schedules/lowering:load_first",
        "//schedules/lowering:mask_lanes",
        "//schedules/lowering:multiply_add",
        "//schedules/lowering:pack_bits",
        "//schedules/lowering:place_in",
        "//schedules/lowering:prefetch",
        "//schedules/lowering:prefetch_rows",
        "//schedules/lowering:prefetch_runs",
        "//schedules/lowering:stack_rows",
        "//schedules/lowering:tile_shuffles",
        "//schedules/lowering:unmask",
        "//schedules/lowering:unswitch",
        "//schedules/lowering:zip_channels",
        "@axial_halide//:halide",
    ],
)
