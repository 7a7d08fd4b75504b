"""Packs C++ libraries as one static archive with its headers."""

load("@rules_cc//cc:defs.bzl", "CcInfo")

_INCLUDE_ROOT = "/_virtual_includes/"

def _include_path(header):
    """Returns how a header of an axial_cc_library is included, or None."""
    if _INCLUDE_ROOT not in header.path:
        return None
    return header.path.partition(_INCLUDE_ROOT)[2].partition("/")[2]

def _archives(deps):
    inputs = depset(transitive = [dep[CcInfo].linking_context.linker_inputs for dep in deps])
    return [
        library.pic_static_library or library.static_library
        for linker_input in inputs.to_list()
        for library in linker_input.libraries
    ]

def _tarball_impl(ctx):
    contexts = [dep[CcInfo].compilation_context for dep in ctx.attr.deps + ctx.attr.header_deps]
    headers = [h for h in depset(transitive = [c.headers for c in contexts]).to_list() if _include_path(h)]
    archives = _archives(ctx.attr.deps)
    toolchain = ctx.toolchains["@bazel_tools//tools/cpp:toolchain_type"].cc

    lines = ["archive {} -".format(archive.path) for archive in archives]
    for header in headers:
        path = _include_path(header)
        is_public = any([path.startswith(prefix) for prefix in ctx.attr.public_headers])
        lines.append("{} {} {}".format("public" if is_public else "private", header.path, path))
    for target, destination in ctx.attr.contents.items():
        lines.append("file {} {}".format(target.files.to_list()[0].path, destination))
    manifest = ctx.actions.declare_file(ctx.label.name + ".manifest")
    ctx.actions.write(manifest, "\n".join(lines) + "\n")

    ctx.actions.run(
        executable = ctx.executable._pack,
        arguments = [
            manifest.path,
            ctx.outputs.out.path,
            toolchain.ar_executable,
            ctx.attr.threads_option,
        ],
        inputs = depset([manifest] + headers + archives + ctx.files.contents, transitive = [toolchain.all_files]),
        outputs = [ctx.outputs.out],
        mnemonic = "Tarball",
        use_default_shell_env = True,
    )

tarball = rule(
    implementation = _tarball_impl,
    attrs = {
        "contents": attr.label_keyed_string_dict(doc = "Other files, and where they go.", allow_files = True),
        "deps": attr.label_list(doc = "The libraries that make up libaxial.a.", providers = [CcInfo]),
        "header_deps": attr.label_list(doc = "Libraries that give only their headers.", providers = [CcInfo]),
        "out": attr.output(mandatory = True),
        "public_headers": attr.string_list(doc = "Prefixes of the include paths that users may name."),
        "threads_option": attr.string(doc = "What a program links threads with."),
        "_pack": attr.label(default = ":pack.sh", allow_single_file = True, cfg = "exec", executable = True),
    },
    toolchains = ["@bazel_tools//tools/cpp:toolchain_type"],
)
