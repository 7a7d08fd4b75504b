"""The command `axial infer`."""

import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import pytest
from model_checks import shapes_of
from onnx import helper, numpy_helper
from small_models import parse

from axial._command import main


def run(capsys: Any, *arguments: object) -> tuple[int, str, str]:
    return main(["infer", *map(str, arguments)]), *capsys.readouterr()


def save_external(folder: Path) -> Path:
    """With a file each for a weight, a bias and a Reshape's target."""
    model = parse(
        "float[n, 4] x", "a = MatMul(x, w) b = Add(a, bias) y = Reshape(b, s)"
    )
    arrays = {
        "w": np.ones((4, 6), "f"),
        "bias": np.ones(6, "f"),
        "s": np.int64([-1, 2]),
    }
    model.graph.initializer.extend(
        numpy_helper.from_array(a, n) for n, a in arrays.items()
    )
    folder.mkdir()
    path = folder / "m.onnx"
    onnx.save(
        model,
        path,
        save_as_external_data=True,
        all_tensors_to_one_file=False,
        size_threshold=0,
    )
    return path


def test_the_report(tmp_path: Path) -> None:
    model = parse(
        "float[b, 3, h] x, float[b] z", "a = Flatten(x) q = my.Op(a) y = NonZero(a)"
    )
    model.graph.node[2].name = "two\nlines"
    onnx.save(model, tmp_path / "m.onnx")
    arguments = [tmp_path / "m.onnx", "--input", "x=2,3,max(height, 1)", "z=2"]
    command = [sys.executable, "-m", "axial", "infer", *arguments]
    assert subprocess.check_output(command, text=True).splitlines() == [
        "Inputs",
        "  x: float [2, 3, max(height, 1)]",
        "  z: float [2]",
        "Outputs",
        "  y: int64 [2, n0]",
        "Known: 1 of 3 values (33.3%)",
        "New names: 1",
        "Unknown ops: my.Op",
        "Knowledge was lost at",
        '  my.Op node with output "q": the op is unknown',
        '  NonZero node "two\\x0alines": an extent depends on data (n0)',
    ]


def test_only_what_a_shape_needs_is_read(tmp_path: Path, capsys: Any) -> None:
    path = save_external(tmp_path / "in")
    for weight in ("w", "bias"):
        path.with_name(weight).unlink()
    assert "y: float [3*n, 2]" in run(capsys, path, "-o", path.with_name("o.onnx"))[1]
    path.with_name("s").write_bytes(b"short")
    assert "must have 16 bytes" in run(capsys, path)[2]


@pytest.mark.parametrize("output", ["in/m.onnx", "in/o.onnx", "out/o.onnx"])
def test_external_data_still_resolves(tmp_path: Path, capsys: Any, output: str) -> None:
    path = save_external(tmp_path / "in")
    (tmp_path / "out").mkdir()
    assert run(capsys, path, "-o", tmp_path / output)[0] == 0
    onnx.checker.check_model(tmp_path / output, full_check=True)
    saved = onnx.load(tmp_path / output)
    assert shapes_of(saved)["b"] == ["n", 6]
    assert numpy_helper.to_array(saved.graph.initializer[0]).sum() == 24


def nested(depth: int) -> onnx.ModelProto:
    model = parse("bool c", "y = Not(c)")
    graph = model.graph
    for _ in range(depth):
        graph.node[0].op_type = "If"
        graph = graph.node[0].attribute.add(name="then_branch", type="GRAPH").g
        graph.node.append(helper.make_node("Not", ["c"], ["y"]))
    return model


def escaping(path: Path) -> bytes:
    model = onnx.load(path, load_external_data=False)
    (path.parent.parent / "outside").write_bytes(bytes(96))
    model.graph.initializer[0].external_data[0].value = "../outside"
    return model.SerializeToString()


FAULTS = {
    "truncated": lambda path: path.read_bytes()[:60],
    "has no graph": lambda _: b"",
    "no cycle": lambda _: parse("float x", "a = Neg(y) y = Neg(a)").SerializeToString(),
    "is not defined": lambda _: parse("float x", "y = Neg(q)").SerializeToString(),
    "nest more than 24": lambda _: nested(25).SerializeToString(),
    "nested too deeply": lambda _: nested(200).SerializeToString(),
    "within the model's folder": escaping,
}


@pytest.mark.parametrize("text", FAULTS)
def test_a_fault_gives_one_line_and_no_file(
    tmp_path: Path, capsys: Any, text: str
) -> None:
    path = save_external(tmp_path / "in")
    path.write_bytes(FAULTS[text](path))
    before = sorted(tmp_path.rglob("*"))
    status, out, err = run(capsys, path, "-o", tmp_path / "o.onnx")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert text in err
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        (["--input", "x"], "must be like NAME="),
        (["--input", "x=1,,2"], "must be like NAME="),
        (["--input", "q=1"], "is no input"),
        (["--input", "x=1,5"], "the inner extents are 5 and 4"),
        (["-o", "nowhere/o.onnx"], "must be in a folder that exists"),
        (["-o", "in"], "would replace"),
        (["-o", "in/w"], "names its external data"),
    ],
)
def test_a_bad_argument(
    tmp_path: Path, capsys: Any, monkeypatch: Any, arguments: list[str], text: str
) -> None:
    monkeypatch.chdir(tmp_path)
    status, _, err = run(capsys, save_external(tmp_path / "in"), *arguments)
    assert status == 1 and text in err
