"""Runs the manual's Python blocks that are not doctests."""

import re
from pathlib import Path

import numpy as np
import pytest

import axial

PAGES = sorted((Path(__file__).parents[2] / "docs").glob("*.md"))
BLOCKS = [
    pytest.param(block, id=f"{page.stem}-{i}")
    for page in PAGES
    for i, block in enumerate(
        re.findall(r"(?sm)^```python\n(.*?)^```", page.read_text())
    )
]


@pytest.mark.parametrize("block", BLOCKS)
def test_a_block_runs_and_leaves_arrays(block):
    rng = np.random.default_rng(0)
    shapes = {
        "x": (4, 64),
        "stream": (4, 64),
        "gamma": 64,
        "beta": 64,
        "images": (2, 5, 5, 64),
        "scores": (2, 8, 8),
        "logits": (4, 100),
    }
    given = {name: rng.random(shape, np.float32) for name, shape in shapes.items()}
    given |= {"axial": axial, "rng": rng, "causal": np.tri(8, dtype=bool)}
    if "torch" in block:
        given["torch"] = pytest.importorskip("torch")
    results = {}
    exec(block, given, results)
    assert results
    assert all(len(result) for result in results.values())
