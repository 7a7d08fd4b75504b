workspace(name = "axial")

load("//third_party:dependencies.bzl", "axial_dependencies")
load("//third_party:dev_dependencies.bzl", "axial_dev_dependencies")

axial_dependencies()

axial_dev_dependencies()
