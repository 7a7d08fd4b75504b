"""Has Bazel build axial._core for pip. The rest is in pyproject.toml."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent
# nanobind needs 3.12 for it, and a Python without the GIL has none.
STABLE_ABI = sys.version_info >= (3, 12) and not sysconfig.get_config_var(
    "Py_GIL_DISABLED"
)


def read_version() -> str:
    header = (ROOT / "ops/version.h").read_text()
    return str(re.findall(r'#define AXIAL_VERSION "(.*)"', header)[0])


class BuildWithBazel(build_ext):
    def build_extension(self, ext: Extension) -> None:
        destination = Path(self.get_ext_fullpath(ext.name))
        destination.parent.mkdir(parents=True, exist_ok=True)
        # pip's build isolation hides pip, which fetches Halide, behind PYTHONPATH.
        hidden = ("PYTHONPATH", "PYTHONNOUSERSITE")
        environment = {k: v for k, v in os.environ.items() if k not in hidden}
        # Nothing outlives the build but what it adds to bazelw's disk cache.
        with tempfile.TemporaryDirectory() as scratch:
            command = [
                str(ROOT / "bazelw"),
                "--batch",
                f"--output_base={scratch}/output",
                "build",
                f"--repo_env=PYTHON_BIN_PATH={sys.executable}",
                f"--symlink_prefix={scratch}/",
                f"--define=axial_stable_abi={int(STABLE_ABI)}",
                *shlex.split(os.environ.get("AXIAL_BAZEL_FLAGS", "")),
                "//bindings/python:package.so",
                "//bindings/python:NOTICES.txt",
            ]
            subprocess.run(command, cwd=ROOT, env=environment, check=True)
            built = Path(scratch, "bin/bindings/python")
            shutil.copyfile(built / "package.so", destination)
            shutil.copyfile(built / "NOTICES.txt", destination.with_name("NOTICES.txt"))


setup(
    version=read_version(),
    ext_modules=[Extension("axial._core", sources=[], py_limited_api=STABLE_ABI)],
    cmdclass={"build_ext": BuildWithBazel},
    options={"bdist_wheel": {"py_limited_api": "cp312"}} if STABLE_ABI else {},
)
