"""Runs docs/dask.md, on a cluster that lives and dies with its own process."""

import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs/dask.md"


def test_the_page(tmp_path):
    result = subprocess.run(
        [sys.executable, "-m", "doctest", "-v", str(PAGE)],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    assert "cluster.close()" in result.stdout
