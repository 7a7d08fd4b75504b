"""The rule that compiles Halide kernels ahead of time, for every instruction set."""

load("//tools:defs.bzl", "UNSUPPORTED_PLATFORM", "axial_cc_library")

# For each CPU, its instruction sets as axial::internal::Isa names them, and
# their Halide targets.
_ISAS = {
    # Halide converts float16 in hardware only with arm_fp16, though every AArch64
    # CPU can. No kernel needs the extension: the tests run on a Cortex-A53.
    "aarch64": {"Neon": "arm-64-linux-arm_fp16"},
    "x86_64": {
        "Avx2": "x86-64-linux-sse41-avx-avx2-f16c-fma",
        "Avx512": "x86-64-linux-sse41-avx-avx2-f16c-fma-avx512-avx512_skylake",
        "Baseline": "x86-64-linux",
    },
}

# A kernel refers to nothing outside itself, and keeps the order of its float
# operations.
_FEATURES = "-no_runtime-no_asserts-no_bounds_query-strict_float-large_buffers"

_HEADER = """\
#ifndef {guard}
#define {guard}

#include "axial/runtime/kernel.h"

namespace axial::internal {{

// The kernel for the instruction set in use, or null if there is none.
Kernel {function}(DType from, DType to);

}}  // namespace axial::internal

#endif  // {guard}
"""

_SOURCE = """\
#include "axial/generators/kernels/{name}.h"

#include "axial/runtime/isa.h"

extern "C" {{
{declarations}
}}

namespace axial::internal {{

Kernel {function}(DType from, DType to) {{
  constexpr auto key = [](DType a, DType b) {{
    return static_cast<int>(a) << 8 | static_cast<int>(b);
  }};
  const Isa isa = ActiveIsa();
  switch (key(from, to)) {{
{cases}
  }}
  return nullptr;
}}

}}  // namespace axial::internal
"""

def _symbol(name, pair, isa):
    return "axial_kernel_{}_{}_{}".format(name, pair.replace(">", "_"), isa.lower())

def _dtype(name):
    return "DType::k" + name.capitalize().replace("Ui", "UI").replace("Bf", "BF")

def _object_impl(ctx):
    out = ctx.actions.declare_file(ctx.label.name + ".o")
    ctx.actions.run(
        executable = ctx.executable.generator,
        arguments = [out.path] + ctx.attr.arguments,
        outputs = [out],
        mnemonic = "HalideKernels",
        progress_message = "Generating kernels %{label}",
    )
    return [DefaultInfo(files = depset([out]))]

_object = rule(
    implementation = _object_impl,
    attrs = {
        "arguments": attr.string_list(),
        "generator": attr.label(cfg = "exec", executable = True, mandatory = True),
    },
)

def _objects_impl(ctx):
    return [DefaultInfo(files = depset(ctx.files.srcs))]

# An object depends on no C++ option. Building it as a tool gives it one path,
# and so one cache entry, for every configuration.
_objects = rule(
    implementation = _objects_impl,
    attrs = {"srcs": attr.label_list(cfg = "exec")},
)

def _lookup_impl(ctx):
    name = ctx.attr.kernels
    function = name.title().replace("_", "")
    declarations = []
    cases = []
    for pair in ctx.attr.pairs:
        cases.append("    case key({}):".format(", ".join([_dtype(d) for d in pair.split(">")])))
        for isa in ctx.attr.isas:
            symbol = _symbol(name, pair, isa) + "_argv"
            declarations.append("int {}(void**);".format(symbol))
            cases.append("      if (isa == Isa::k{}) return {};".format(isa, symbol))
        cases.append("      break;")
    ctx.actions.write(ctx.outputs.header, _HEADER.format(
        function = function,
        guard = "AXIAL_GENERATORS_KERNELS_{}_H_".format(name.upper()),
    ))
    ctx.actions.write(ctx.outputs.source, _SOURCE.format(
        name = name,
        function = function,
        declarations = "\n".join(declarations),
        cases = "\n".join(cases),
    ))

_lookup = rule(
    implementation = _lookup_impl,
    attrs = {
        "header": attr.output(),
        "isas": attr.string_list(),
        "kernels": attr.string(),
        "pairs": attr.string_list(),
        "source": attr.output(),
    },
)

def _by_cpu(values):
    return select(
        {Label("//tools:linux_" + cpu): value for cpu, value in values.items()},
        no_match_error = UNSUPPORTED_PLATFORM,
    )

def _kernel_library(name, generator, algorithm, form, pairs):
    for isas in _ISAS.values():
        for isa, target in isas.items():
            arguments = [target + _FEATURES]
            for pair in pairs:
                arguments += [_symbol(name, pair, isa), algorithm, form] + pair.split(">")
            _object(
                name = "{}_{}".format(name, isa.lower()),
                arguments = arguments,
                generator = generator,
                tags = ["manual"],
            )
    _objects(
        name = name + "_objects",
        srcs = _by_cpu({cpu: ["{}_{}".format(name, isa.lower()) for isa in isas] for cpu, isas in _ISAS.items()}),
    )
    _lookup(
        name = name + "_lookup",
        header = name + ".h",
        isas = _by_cpu({cpu: list(isas) for cpu, isas in _ISAS.items()}),
        kernels = name,
        pairs = pairs,
        source = name + ".cc",
    )
    axial_cc_library(
        name = name,
        srcs = [name + ".cc", name + "_objects"],
        hdrs = [name + ".h"],
        linkstatic = True,
        deps = [Label("//runtime:isa"), Label("//runtime:kernel")],
    )

def axial_kernels(name, generator, forms, dtypes):
    """Defines a library `name`_`form` for each form.

    Its header declares a function of that name in CamelCase, such as SumRows,
    which finds a kernel by its input and output dtypes.

    Args:
      name: The algorithm, as the generator knows it.
      generator: The program that emits the kernels.
      forms: The layouts to schedule the algorithm for.
      dtypes: Each is "input>output", or one dtype for both.
    """
    pairs = [d if ">" in d else d + ">" + d for d in dtypes]
    for form in forms:
        _kernel_library(name + "_" + form, generator, name, form, pairs)
