"""The rules behind kernels.bzl: they run a generator, and write the C++ that finds its kernels."""

load(":flags.bzl", "ChoiceInfo", "DTYPES", "FLAG_ATTRS", "dtypes_that_need", "mask_of")
load(":targets.bzl", "ENVIRONMENTS", "FEATURES", "ISAS", "TARGETS")

_LOOKUP_SOURCE = """\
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

_NEEDS_SOURCE = """\
#include "axial/tests/support/kernel_needs.h"

static const axial::test::KernelNeeds kListed = {{
{}
}};
"""

# Everywhere below, `kernels` holds [algorithm, form, source, target] by name.

def _symbol(kernel, isa):
    return "axial_kernel_{}_{}".format(kernel, isa)

def _declarations(kernels, isas):
    return "\n".join(["int {}_argv(void**);".format(_symbol(k, isa)) for k in kernels for isa in isas])

def _groups(kernels):
    groups = {}
    for kernel, entry in kernels.items():
        groups.setdefault("_".join(entry[:2]), {})[kernel] = entry
    return groups

def _needs(kernels):
    needs = {}
    for group in _groups(kernels).values():
        dtypes = [dtype for entry in group.values() for dtype in entry[2:]]
        needs.update({kernel: dtypes_that_need(entry[0], entry[2], entry[3], dtypes) for kernel, entry in group.items()})
    return needs

def _kept_kernels(ctx):
    chosen = ctx.attr._dtypes[ChoiceInfo].chosen
    return {
        kernel: ctx.attr.kernels[kernel]
        for kernel, sides in _needs(ctx.attr.kernels).items()
        if all([any([dtype in chosen for dtype in side]) for side in sides])
    }

def _kept_isas(ctx):
    choice = ctx.attr._isas[ChoiceInfo]
    possible = TARGETS[ctx.attr.platform]
    kept = {isa: target for isa, target in possible.items() if isa in choice.chosen}
    if not kept:
        fail("{} leaves {} no kernels, but must list one of: {}".format(
            choice.spelling,
            ctx.attr.platform,
            ",".join(possible),
        ))
    return kept

def _generate_impl(ctx):
    isas = {"plain": TARGETS[ctx.attr.platform]["baseline"]} if ctx.attr.plain else _kept_isas(ctx)
    folder = "" if ctx.attr.platform.startswith("linux") else ctx.attr.platform + "/"
    objects = []
    for group, kernels in _groups(_kept_kernels(ctx)).items():
        for isa, target in isas.items():
            out = ctx.actions.declare_file("{}{}_{}_{}.o".format(folder, ctx.attr.list, group, isa))
            ctx.actions.run(
                executable = ctx.executable.generator,
                arguments = [out.path, isa, target + FEATURES] + [
                    word
                    for kernel, entry in kernels.items()
                    for word in [_symbol(kernel, isa)] + entry
                ],
                env = ENVIRONMENTS.get(isa, {}),
                outputs = [out],
                mnemonic = "HalideKernels",
                progress_message = "Generating kernels " + out.short_path,
            )
            objects.append(out)
    return [DefaultInfo(files = depset(objects))]

_LIST_ATTRS = FLAG_ATTRS | {
    "kernels": attr.string_list_dict(),
    "platform": attr.string(doc = "A key of TARGETS."),
}

generate = rule(
    doc = "An object for each algorithm, form and instruction set.",
    implementation = _generate_impl,
    attrs = _LIST_ATTRS | {
        "generator": attr.label(cfg = "exec", executable = True, mandatory = True),
        "list": attr.string(doc = "Starts the objects' names."),
        "plain": attr.bool(doc = "Whether to use the plain schedule."),
    },
)

def _as_tool_impl(ctx):
    return [DefaultInfo(files = depset(ctx.files.src))]

as_tool = rule(
    doc = """An object depends on no C++ option. Building it as a tool gives it one
    path, and so one cache entry, for every configuration.""",
    implementation = _as_tool_impl,
    attrs = {"src": attr.label(cfg = "exec")},
)

def _lookup_source_impl(ctx):
    kept = _kept_kernels(ctx)
    isas = _kept_isas(ctx)
    codes = []
    for kernel in kept:
        functions = [_symbol(kernel, isa) + "_argv" if isa in isas else "nullptr" for isa in ISAS]
        codes.append('      {{"{}", {{{}}}}},'.format(kernel, ", ".join(functions)))

    # A kernel that is left out is still found, so that no executor takes
    # another route, to other bits. The plans refuse whatever would call it.
    if len(kept) < len(ctx.attr.kernels):
        codes.append("      kLeftOutKernel,")
    places = {kernel: place for place, kernel in enumerate(kept)}
    ctx.actions.write(ctx.outputs.out, _LOOKUP_SOURCE.format(
        cases = "\n".join([
            "    case KernelKey({}): return {{kCodes + {}}};".format(key, places.get(kernel, len(kept)))
            for kernel, key in ctx.attr.keys.items()
        ]),
        codes = "\n".join(codes),
        declarations = _declarations(kept, isas),
        header = ctx.attr.header,
        parameters = ctx.attr.parameters,
        signature = ctx.attr.signature,
    ))

lookup_source = rule(
    doc = "Defines the function that finds a list's kernels.",
    implementation = _lookup_source_impl,
    attrs = _LIST_ATTRS | {
        "header": attr.string(),
        "keys": attr.string_dict(doc = "The arguments that find each kernel."),
        "out": attr.output(),
        "parameters": attr.string(),
        "signature": attr.string(),
    },
)

def _plain_source_impl(ctx):
    kept = _kept_kernels(ctx)
    ctx.actions.write(ctx.outputs.out, _PLAIN_SOURCE.format(
        codes = "\n".join(['    {{"{}", {}_argv}},'.format(k, _symbol(k, "plain")) for k in kept]),
        declarations = _declarations(kept, ["plain"]),
    ))

plain_source = rule(
    doc = "Shows a list's plain kernels to the tests.",
    implementation = _plain_source_impl,
    attrs = _LIST_ATTRS | {"out": attr.output()},
)

def _needs_source_impl(ctx):
    ctx.actions.write(ctx.outputs.out, _NEEDS_SOURCE.format("\n".join([
        '    {{"{}", {{{}}}}},'.format(kernel, ", ".join([mask_of(side, DTYPES) for side in sides]))
        for kernel, sides in _needs(ctx.attr.kernels).items()
    ])))

needs_source = rule(
    doc = "Tells the tests which builds have each kernel.",
    implementation = _needs_source_impl,
    attrs = {"kernels": attr.string_list_dict(), "out": attr.output()},
)

def _text_impl(ctx):
    ctx.actions.write(ctx.outputs.out, ctx.attr.text)

text_file = rule(
    implementation = _text_impl,
    attrs = {"out": attr.output(), "text": attr.string()},
)
