local_repository(
    name = "axial",
    path = "<path>",
)

load("@axial//third_party:dependencies.bzl", "axial_dependencies")

axial_dependencies()
