"""The flags that leave dtypes and instruction sets out of a build."""

load(":targets.bzl", "ISAS")

_INTEGER_HELPERS = "int32 uint32 int64 uint64 float64"

# In the order of axial::DType: each dtype, and the others whose kernels the ops
# use for it. //tests/targets:dtype_flag_test holds the plans to this.
_HELPERS = {
    "bool": "int8 uint8 int32 uint32",
    "int8": "uint8 " + _INTEGER_HELPERS,
    "int16": "uint16 " + _INTEGER_HELPERS,
    "int32": _INTEGER_HELPERS,
    "int64": "uint64 float64",
    "uint8": "int8 " + _INTEGER_HELPERS,
    "uint16": "int16 " + _INTEGER_HELPERS,
    "uint32": _INTEGER_HELPERS,
    "uint64": "int64 float64",
    "float16": "float32",
    "bfloat16": "float16 float32",
    "float32": "",
    "float64": "",
    "complex64": "float32",
    "complex128": "float64",
    "float8_e4m3fn": "",
    "float8_e4m3fnuz": "",
    "float8_e5m2": "",
    "float8_e5m2fnuz": "",
    "float8_e8m0fnu": "",
}

DTYPES = list(_HELPERS)

# Any cast or constant may pass through these.
_WAY_STATIONS = ["float32", "float64"]

# For masks and for indices.
_CASTS_OF_EVERY_BUILD = [("cast", "bool", "float32"), ("cast", "uint64", "uint32")]

def _users(dtype):
    return [each for each, helpers in _HELPERS.items() if dtype in [each] + helpers.split(" ")]

def dtypes_that_need(algorithm, source, target, group_dtypes):
    """Says which builds have a kernel.

    Args:
      algorithm: The kernel's.
      source: The dtype that it reads.
      target: The dtype that it writes.
      group_dtypes: All those that the kernels of its algorithm and form name.

    Returns:
      Two lists. A build has the kernel if it has a dtype of each.
    """

    # Without a float32 kernel, a group moves words or widens every input.
    if "float32" not in group_dtypes or (algorithm, source, target) in _CASTS_OF_EVERY_BUILD:
        return [DTYPES, DTYPES]
    return [DTYPES if source != target and side in _WAY_STATIONS else _users(side) for side in [source, target]]

def mask_of(names, every):
    """Gives each name a bit.

    Args:
      names: Those whose bits are set.
      every: All names, in the order of their bits.

    Returns:
      A C++ literal.
    """
    mask = 0
    for name in names:
        mask |= 1 << every.index(name)
    return "0x%x" % mask

ChoiceInfo = provider(
    doc = "A flag's value.",
    fields = {
        "chosen": "The names that it keeps.",
        "spelling": "The flag, as a user gives it.",
    },
)

def _choice_flag_impl(ctx):
    flag = "--@axial//:" + ctx.label.name
    for name in ctx.build_setting_value:
        if name not in ctx.attr.names:
            fail("{} has '{}', but must list some of: {}".format(flag, name, ",".join(ctx.attr.names)))
    chosen = [name for name in ctx.attr.names if name in ctx.build_setting_value] or ctx.attr.names
    return [ChoiceInfo(chosen = chosen, spelling = flag + "=" + ",".join(chosen))]

choice_flag = rule(
    doc = "A flag that keeps some of `names`, or all if it is empty.",
    implementation = _choice_flag_impl,
    attrs = {
        "names": attr.string_list(),
        "scope": attr.string(doc = "Has Bazel 9 show the flag to tools too.", default = "universal"),
    },
    build_setting = config.string_list(flag = True),
)

FLAG_ATTRS = {
    "_dtypes": attr.label(default = Label("//:dtypes")),
    "_isas": attr.label(default = Label("//:instruction_sets")),
}

_BUILT = """\
#include "axial/runtime/platform/built.h"

namespace axial::internal {{

const BuildChoice kBuiltDTypes = {};
const BuildChoice kBuiltIsas = {};

}}  // namespace axial::internal
"""

def _initializer(choice, every):
    left_out = [name for name in every if name not in choice.chosen]
    return '{{{}, "{}"}}'.format(mask_of(left_out, every), choice.spelling if left_out else "")

def _built_source_impl(ctx):
    ctx.actions.write(ctx.outputs.out, _BUILT.format(
        _initializer(ctx.attr._dtypes[ChoiceInfo], DTYPES),
        _initializer(ctx.attr._isas[ChoiceInfo], ISAS),
    ))

built_source = rule(
    doc = "Defines what runtime/platform/built.h declares.",
    implementation = _built_source_impl,
    attrs = FLAG_ATTRS | {"out": attr.output()},
)
