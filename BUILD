exports_files([
    "LICENSE",
    "MODULE.bazel",
])
