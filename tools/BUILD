package(default_visibility = ["//:__subpackages__"])

config_setting(
    name = "debug",
    values = {"compilation_mode": "dbg"},
)

# Matches --config=asan, tsan and fuzz.
config_setting(
    name = "sanitizer",
    define_values = {"axial_sanitizer": "true"},
)

[
    config_setting(
        name = "linux_" + cpu,
        constraint_values = [
            "@platforms//cpu:" + cpu,
            "@platforms//os:linux",
        ],
    )
    for cpu in [
        "aarch64",
        "x86_64",
    ]
]
