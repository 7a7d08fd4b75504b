"""The rule that compiles a list of Halide kernels ahead of time, for every instruction set."""

load("//tools:defs.bzl", "UNSUPPORTED_PLATFORM", "axial_cc_library")

# Sets of dtypes for the lists. "a>b" reads a and writes b.
FLOATS = "float32 float64"
HALVES = "float16 bfloat16"
WIDENED_HALVES = "float16>float32 bfloat16>float32"
SIGNED = "int8 int16 int32 int64"
UNSIGNED = "uint8 uint16 uint32 uint64"

# Integer arithmetic is unsigned, so that it wraps. Comparison is signed.
ARITHMETIC = FLOATS + " uint32 uint64"
ORDERED = FLOATS + " int32 int64"

# For each CPU, its rows of ops/plan/cpu_table.h and their Halide targets.
_ISAS = {
    # Halide converts float16 in hardware only with arm_fp16, though every AArch64
    # CPU can. No kernel needs the extension: the tests run on a Cortex-A53.
    "aarch64": {"neon": "arm-64-linux-arm_fp16"},
    "x86_64": {
        "avx2": "x86-64-linux-sse41-avx-avx2-f16c-fma",
        "avx512": "x86-64-linux-sse41-avx-avx2-f16c-fma-avx512-avx512_skylake",
        "baseline": "x86-64-linux",
    },
}

# In the order of axial::internal::Isa.
_ISA_ORDER = ["baseline", "avx2", "avx512", "neon"]

# A kernel refers to nothing outside itself, and keeps the order of its float
# operations.
_FEATURES = "-no_runtime-no_asserts-no_bounds_query-strict_float-large_buffers"

_HEADER = """\
#ifndef {guard}
#define {guard}

#include "axial/runtime/kernel.h"
{includes}

namespace axial::internal {{

// Null if the list has no such kernel.
{signature};

}}  // namespace axial::internal

#endif  // {guard}
"""

_SOURCE = """\
#include "axial/{header}"

extern "C" {{
{declarations}
}}

namespace axial::internal {{

{signature} {{
  static constexpr KernelCode kCodes[] = {{
{codes}
  }};
  switch (KernelKey({parameters})) {{
{cases}
  }}
  return {{}};
}}

}}  // namespace axial::internal
"""

_PLAIN_SOURCE = """\
#include "axial/tests/support/plain_kernels.h"

extern "C" {{
{declarations}
}}

static const axial::test::PlainKernels kListed = {{
{codes}
}};
"""

def casts(sources, targets):
    """Each of some dtypes to each of others, for a list's entry."""
    return " ".join([a + ">" + b for a in sources.split(" ") for b in targets.split(" ")])

def _camel_case(name):
    return "".join([word.capitalize() for word in name.split("_")])

def _dtype(name):
    if name.startswith("float8_"):
        return "DType::kFloat8" + name.removeprefix("float8_").removesuffix("fnu").upper()
    return "DType::k" + name.capitalize().replace("Ui", "UI").replace("Bf", "BF")

def _symbol(kernel, isa):
    return "axial_kernel_{}_{}".format(kernel, isa)

def _declarations(kernels, isas):
    return "\n".join(["int {}_argv(void**);".format(_symbol(k, isa)) for k in kernels for isa in isas])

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

def _text_impl(ctx):
    ctx.actions.write(ctx.outputs.out, ctx.attr.text)

_text = rule(
    implementation = _text_impl,
    attrs = {"out": attr.output(), "text": attr.string()},
)

def _by_cpu(values):
    return select(
        {Label("//tools:linux_" + cpu): value for cpu, value in values.items()},
        no_match_error = UNSUPPORTED_PLATFORM,
    )

def _define_objects(name, generator, groups, isas):
    """Defines an object for each group and instruction set, and returns their names."""
    objects = []
    for group, entries in groups.items():
        for isa, target in isas.items():
            objects.append("{}_{}_{}".format(name, group, isa))
            _object(
                name = objects[-1],
                arguments = [isa, target + _FEATURES] + [
                    word
                    for kernel, entry in entries.items()
                    for word in [_symbol(kernel, isa)] + entry
                ],
                generator = generator,
                tags = ["manual"],
            )
    return objects

def _lookup_source(header, signature, key_types, kernels, isas):
    codes = []
    cases = []
    for kernel, (algorithm, form, source, target) in kernels.items():
        values = {"algorithm": algorithm, "form": form}
        key = ["{}::k{}".format(type, _camel_case(values[what])) for what, type in key_types.items()]
        key += [_dtype(source), _dtype(target)]
        cases.append("    case KernelKey({}): return {{kCodes + {}}};".format(", ".join(key), len(codes)))
        functions = [_symbol(kernel, isa) + "_argv" if isa in isas else "nullptr" for isa in _ISA_ORDER]
        codes.append('      {{"{}", {{{}}}}},'.format(kernel, ", ".join(functions)))
    return _SOURCE.format(
        cases = "\n".join(cases),
        codes = "\n".join(codes),
        declarations = _declarations(kernels, isas),
        header = header,
        parameters = ", ".join(list(key_types) + ["from", "to"]),
        signature = signature,
    )

def _define_plain(name, generator, groups, kernels):
    isas = {"plain": _ISAS["x86_64"]["baseline"]}
    _objects(
        name = name + "_plain_code",
        srcs = _define_objects(name, generator, groups, isas),
        tags = ["manual"],
    )
    _text(
        name = name + "_plain_source",
        out = name + "_plain.cc",
        tags = ["manual"],
        text = _PLAIN_SOURCE.format(
            codes = "\n".join(['    {{"{}", {}_argv}},'.format(k, _symbol(k, "plain")) for k in kernels]),
            declarations = _declarations(kernels, isas),
        ),
    )
    axial_cc_library(
        name = name + "_plain",
        testonly = True,
        srcs = [name + "_plain.cc", name + "_plain_code"],
        linkstatic = True,
        tags = ["manual"],
        deps = [Label("//tests/support:plain_kernels")],
        alwayslink = True,
    )

def _define_list(name, generator, interface, arguments, key_types, entries):
    groups = {}
    kernels = {}
    for entry in entries:
        algorithm = entry[0]
        for form in entry[1].split(" "):
            group = algorithm + "_" + form
            for pair in " ".join(entry[2:]).split(" "):
                source, target = pair.split(">")[0], pair.split(">")[-1]
                kernel = "_".join([group, source, target])
                kernels[kernel] = [algorithm, form, source, target]
                groups.setdefault(group, {})[kernel] = kernels[kernel]
    _objects(
        name = name + "_objects",
        srcs = _by_cpu({cpu: _define_objects(name, generator, groups, isas) for cpu, isas in _ISAS.items()}),
    )

    header = "{}/{}.h".format(native.package_name(), name)
    signature = "Kernel<{}> {}Kernel({})".format(
        arguments,
        _camel_case(name),
        ", ".join([type + " " + what for what, type in key_types.items()] + ["DType from", "DType to"]),
    )
    _text(
        name = name + "_header",
        out = name + ".h",
        text = _HEADER.format(
            guard = "AXIAL_{}_".format(header.upper().replace("/", "_").replace(".", "_")),
            includes = "\n".join(['#include "axial/{}.h"'.format(t[2:].replace(":", "/")) for t in interface]),
            signature = signature,
        ),
    )
    _text(
        name = name + "_source",
        out = name + ".cc",
        text = _by_cpu({cpu: _lookup_source(header, signature, key_types, kernels, isas) for cpu, isas in _ISAS.items()}),
    )
    axial_cc_library(
        name = name,
        srcs = [name + ".cc", name + "_objects"],
        hdrs = [name + ".h"],
        linkstatic = True,
        deps = interface + [Label("//runtime:kernel")],
    )
    _define_plain(name, generator, groups, kernels)

def kernel_list(arguments, entries, algorithm_type = None, form_type = None):
    """Kernels that a program links all together or not at all.

    Args:
      arguments: The C++ struct of their scalar arguments.
      entries: Tuples of an algorithm, its forms and then any sets of dtypes.
        The generator knows the algorithm and the forms by these names.
      algorithm_type: The C++ enum that names the algorithms, if it takes one
        to tell the kernels apart.
      form_type: Likewise for the forms.

    Returns:
      A value for `axial_kernels`.
    """
    key_types = {"algorithm": algorithm_type, "form": form_type}
    return struct(
        arguments = arguments,
        entries = entries,
        key_types = {what: type for what, type in key_types.items() if type},
    )

def axial_kernels(name, generator, interface, lists):
    """Compiles a family's kernels.

    Each list becomes a library, whose header declares a function that finds its
    kernels: `cum_sum` gives CumSumKernel(form, from, to).

    Args:
      name: A test library with every kernel, under the plain schedule.
      generator: The program that emits the kernels.
      interface: The libraries of one header each that declare the lists' types.
      lists: A `kernel_list` by the name of each library.
    """
    for library, each in lists.items():
        _define_list(library, generator, interface, each.arguments, each.key_types, each.entries)
    axial_cc_library(
        name = name,
        testonly = True,
        tags = ["manual"],
        deps = [library + "_plain" for library in lists],
    )
