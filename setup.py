"""Has Bazel build axial._core for pip. The rest is in pyproject.toml."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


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
                "//bindings/python:package.so",
                "//bindings/python:NOTICES.txt",
            ]
            subprocess.run(command, cwd=ROOT, env=environment, check=True)
            built = Path(scratch, "bin/bindings/python")
            shutil.copyfile(built / "package.so", destination)
            shutil.copyfile(built / "NOTICES.txt", destination.with_name("NOTICES.txt"))


setup(
    version=read_version(),
    ext_modules=[Extension("axial._core", sources=[])],
    cmdclass={"build_ext": BuildWithBazel},
)
