"""The Halide targets of each platform."""

# The rows of ops/plan/cpu_table.h, in order.
ISAS = ["baseline", "avx2", "avx512", "neon", "simd128"]

def _x86_64(os):
    return {
        "avx2": "x86-64-{}-sse41-avx-avx2-f16c-fma".format(os),
        "avx512": "x86-64-{}-sse41-avx-avx2-f16c-fma-avx512-avx512_skylake".format(os),
        "baseline": "x86-64-" + os,
    }

# Halide converts float16 in hardware only with arm_fp16, though every AArch64
# CPU can. No kernel needs the extension: the tests run on a Cortex-A53.
def _aarch64(os):
    return {"neon": "arm-64-{}-arm_fp16".format(os)}

# By the name of a config_setting in //tools.
TARGETS = {
    "android_aarch64": _aarch64("android"),
    "android_x86_64": _x86_64("android"),
    "ios_aarch64": _aarch64("ios"),
    "linux_aarch64": _aarch64("linux"),
    "linux_x86_64": _x86_64("linux"),
    "macos_aarch64": _aarch64("osx"),
    "macos_x86_64": _x86_64("osx"),
    "wasm32": {"simd128": "wasm-32-wasmrt-wasm_simd128"},
    "windows_x86_64": _x86_64("windows"),
}

# A kernel refers to nothing outside itself, and keeps the order of its float
# operations.
FEATURES = "-no_runtime-no_asserts-no_bounds_query-strict_float-large_buffers"

# Android and Apple reserve x18. Linux does without it too, so that its tests
# run the code that they get.
ENVIRONMENTS = {"neon": {"HL_LLVM_ARGS": "-reserve-regs-for-regalloc=X18"}}

def by_platform(value_of):
    """A select() of `value_of(platform)`, over the platforms that have kernels."""
    return select(
        {Label("//tools:" + platform): value_of(platform) for platform in TARGETS},
        no_match_error = ("axial has kernels for {}, and --platforms names none of them. " +
                          "Shape inference (@axial//ops/shape) builds anywhere.").format(", ".join(TARGETS)),
    )
