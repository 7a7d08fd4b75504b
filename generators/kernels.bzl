"""The rule that compiles a list of Halide kernels ahead of time, for every instruction set."""

load("//tools:defs.bzl", "axial_cc_library")
load(":kernel_rules.bzl", "as_tool", "generate", "lookup_source", "needs_source", "plain_source", "text_file")
load(":targets.bzl", "TARGETS", "by_platform")

# Sets of dtypes for the lists. "a>b" reads a and writes b.
FLOATS = "float32 float64"
HALVES = "float16 bfloat16"
WIDENED_HALVES = "float16>float32 bfloat16>float32"
SIGNED = "int8 int16 int32 int64"
UNSIGNED = "uint8 uint16 uint32 uint64"

# Integer arithmetic is unsigned, so that it wraps. Comparison is signed.
ARITHMETIC = FLOATS + " uint32 uint64"
ORDERED = FLOATS + " int32 int64"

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

def casts(sources, targets):
    """Each of some dtypes to each of others, for a list's entry."""
    return " ".join([a + ">" + b for a in sources.split(" ") for b in targets.split(" ")])

def _camel_case(name):
    return "".join([word.capitalize() for word in name.split("_")])

def _dtype(name):
    if name.startswith("float8_"):
        return "DType::kFloat8" + name.removeprefix("float8_").removesuffix("fnu").upper()
    return "DType::k" + name.capitalize().replace("Ui", "UI").replace("Bf", "BF")

def _kernels_of(entries):
    kernels = [
        [entry[0], form, pair.split(">")[0], pair.split(">")[-1]]
        for entry in entries
        for form in entry[1].split(" ")
        for pair in " ".join(entry[2:]).split(" ")
    ]
    return {"_".join(kernel): kernel for kernel in kernels}

def _key(key_types, algorithm, form, source, target):
    values = {"algorithm": algorithm, "form": form}
    key = ["{}::k{}".format(type, _camel_case(values[what])) for what, type in key_types.items()]
    return ", ".join(key + [_dtype(source), _dtype(target)])

def _define_objects(name, generator, kernels):
    for platform in TARGETS:
        generate(
            name = "{}_for_{}".format(name, platform),
            generator = generator,
            kernels = kernels,
            list = name,
            platform = platform,
            tags = ["manual"],
        )
    as_tool(
        name = name + "_objects",
        src = by_platform(lambda platform: "{}_for_{}".format(name, platform)),
    )

def _define_list(name, generator, interface, each):
    _define_objects(name, generator, each.kernels)
    header = "{}/{}.h".format(native.package_name(), name)
    signature = "Kernel<{}> {}Kernel({})".format(
        each.arguments,
        _camel_case(name),
        ", ".join([type + " " + what for what, type in each.key_types.items()] + ["DType from", "DType to"]),
    )
    text_file(
        name = name + "_header",
        out = name + ".h",
        text = _HEADER.format(
            guard = "AXIAL_{}_".format(header.upper().replace("/", "_").replace(".", "_")),
            includes = "\n".join(['#include "axial/{}.h"'.format(t[2:].replace(":", "/")) for t in interface]),
            signature = signature,
        ),
    )
    lookup_source(
        name = name + "_source",
        out = name + ".cc",
        header = header,
        kernels = each.kernels,
        keys = {kernel: _key(each.key_types, *entry) for kernel, entry in each.kernels.items()},
        parameters = ", ".join(list(each.key_types) + ["from", "to"]),
        platform = by_platform(lambda platform: platform),
        signature = signature,
    )

    # //:dtypes may leave no object, and each of a library's `srcs` must have a file.
    native.filegroup(
        name = name + "_files",
        srcs = [name + ".cc", name + "_objects"],
    )
    axial_cc_library(
        name = name,
        srcs = [name + "_files"],
        hdrs = [name + ".h"],
        linkstatic = True,
        deps = interface + [Label("//runtime:kernel")],
    )

def _test_library(name, srcs, support):
    axial_cc_library(
        name = name,
        testonly = True,
        srcs = srcs,
        linkstatic = True,
        tags = ["manual"],
        deps = [Label("//tests/support:" + support)],
        alwayslink = True,
    )

def _define_plain(name, generator, kernels):
    plain = name + "_plain"
    generate(
        name = plain + "_for_linux_x86_64",
        generator = generator,
        kernels = kernels,
        list = name,
        plain = True,
        platform = "linux_x86_64",
        tags = ["manual"],
    )
    as_tool(name = plain + "_code", src = plain + "_for_linux_x86_64", tags = ["manual"])
    plain_source(name = plain + "_source", out = plain + ".cc", kernels = kernels, tags = ["manual"])
    _test_library(plain, [plain + ".cc", plain + "_code"], "plain_kernels")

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
        kernels = _kernels_of(entries),
        key_types = {what: type for what, type in key_types.items() if type},
    )

def axial_kernels(name, generator, interface, lists):
    """Compiles a family's kernels.

    Each list becomes a library, whose header declares a function that finds its
    kernels: `cum_sum` gives CumSumKernel(form, from, to). The test library
    `needs` tells which values of //:dtypes keep each kernel.

    Args:
      name: A test library with every kernel, under the plain schedule.
      generator: The program that emits the kernels.
      interface: The libraries of one header each that declare the lists' types.
      lists: A `kernel_list` by the name of each library.
    """
    for library, each in lists.items():
        _define_list(library, generator, interface, each)
        _define_plain(library, generator, each.kernels)
    needs_source(
        name = "needs_source",
        out = "needs.cc",
        kernels = {kernel: entry for each in lists.values() for kernel, entry in each.kernels.items()},
        tags = ["manual"],
    )
    _test_library("needs", ["needs.cc"], "kernel_needs")
    axial_cc_library(
        name = name,
        testonly = True,
        tags = ["manual"],
        deps = [library + "_plain" for library in lists],
    )
