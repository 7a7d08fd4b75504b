load("//generators:targets.bzl", "TARGETS")

package(default_visibility = ["//:__subpackages__"])

exports_files(["wine"])

config_setting(
    name = "debug",
    values = {"compilation_mode": "dbg"},
)

# Matches --config=asan, tsan and fuzz.
config_setting(
    name = "sanitizer",
    define_values = {"axial_sanitizer": "true"},
)

# The platforms that have kernels, as generators/targets.bzl names them.
[
    config_setting(
        name = os + "_" + cpu,
        constraint_values = [
            "@platforms//cpu:" + cpu,
            "@platforms//os:" + os,
        ],
    )
    for os, cpu in [
        platform.split("_", 1)
        for platform in TARGETS
        if platform != "wasm32"
    ]
]

# Toolchains disagree on its operating system.
config_setting(
    name = "wasm32",
    constraint_values = ["@platforms//cpu:wasm32"],
)
