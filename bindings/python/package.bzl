"""Builds the Python package."""

load("//tools:defs.bzl", "axial_cc_binary")

def _directory_impl(ctx):
    files = {file.basename: file for file in ctx.files.srcs}
    files["_core.so"] = ctx.file.extension
    links = []
    for name, file in files.items():
        link = ctx.actions.declare_file("{}/axial/{}".format(ctx.label.name, name))
        ctx.actions.symlink(output = link, target_file = file)
        links.append(link)
    return [DefaultInfo(files = depset(links))]

_directory = rule(
    implementation = _directory_impl,
    attrs = {
        "extension": attr.label(allow_single_file = True),
        "srcs": attr.label_list(allow_files = True),
    },
)

def python_package(name, srcs, deps):
    """A directory `name` for PYTHONPATH, which holds the package `axial`.

    Args:
      name: The target's name.
      srcs: The package's Python files.
      deps: The libraries to link into axial._core.
    """
    axial_cc_binary(
        name = name + ".so",
        linkopts = select({
            # The interpreter that loads the module has Python's symbols.
            "@platforms//os:macos": [
                "-Wl,-dead_strip",
                "-Wl,-exported_symbol,_PyInit__core",
                "-Wl,-undefined,dynamic_lookup",
            ],
            "//conditions:default": [
                "-Wl,--gc-sections",
                "-Wl,--version-script=$(location :exports.lds)",
            ],
        }),
        linkshared = True,
        tags = ["manual"],
        deps = deps + [":exports.lds"],
    )
    _directory(name = name, srcs = srcs, extension = name + ".so", tags = ["manual"])
