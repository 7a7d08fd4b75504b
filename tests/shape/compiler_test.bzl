"""A test script that is given the C++ compiler.

Bazel 9 has no built-in sh_test, and rules_shell would be a dependency of every
project that uses axial.
"""

_TOOLCHAIN = "@bazel_tools//tools/cpp:toolchain_type"

def _compiler_test_impl(ctx):
    toolchain = ctx.toolchains[_TOOLCHAIN].cc
    ctx.actions.write(
        ctx.outputs.executable,
        "#!/bin/sh\nexec '{}' '{}'\n".format(ctx.file.script.short_path, toolchain.compiler_executable),
        is_executable = True,
    )
    runfiles = ctx.runfiles([ctx.file.script] + ctx.files.data, transitive_files = toolchain.all_files)
    return [DefaultInfo(runfiles = runfiles)]

compiler_test = rule(
    implementation = _compiler_test_impl,
    attrs = {
        "data": attr.label_list(doc = "The files that the script reads.", allow_files = True),
        "script": attr.label(doc = "Takes the compiler as its argument.", allow_single_file = True, mandatory = True),
    },
    test = True,
    toolchains = [_TOOLCHAIN],
)
