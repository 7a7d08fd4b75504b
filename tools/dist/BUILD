load(":tarball.bzl", "tarball")

tarball(
    name = "tarball",
    out = "axial.tar.gz",
    contents = {
        "axial-config-version.cmake.in": "lib/cmake/axial/axial-config-version.cmake",
        "axial-config.cmake.in": "lib/cmake/axial/axial-config.cmake",
        "axial.pc.in": "lib/pkgconfig/axial.pc",
        "//:LICENSE": "share/axial/licenses/axial.txt",
        "//examples:example.c": "share/axial/example.c",
        "@axial_dlpack//:LICENSE": "share/axial/licenses/dlpack.txt",
        "@axial_dlpack//:include/dlpack/dlpack.h": "include/dlpack/dlpack.h",
        "@axial_fxdiv//:LICENSE": "share/axial/licenses/fxdiv.txt",
        "@axial_halide//:LICENSE.txt": "share/axial/licenses/halide.txt",
        "@axial_pthreadpool//:LICENSE": "share/axial/licenses/pthreadpool.txt",
    },
    header_deps = [
        "//:axial",
        "//ops:absl_status",
        "//ops:version",
        "//ops/dialects:execution_registry",
        "//ops/graph:infer",
        "//ops/shape",
    ],
    public_headers = [
        "axial/axial.h",
        "axial/c_api.h",
        "axial/c_api/",
        "axial/ops/",
        "axial/runtime/isa.h",
        "axial/runtime/pool/",
    ],
    tags = ["manual"],
    threads_option = select({
        "@platforms//os:linux": "-pthread",
        "//conditions:default": "",
    }),
    deps = [
        "//bindings/c",
        "//ops",
        "//runtime/pool:thread_pool",
    ],
)
