"""The table in docs/ops.md names every op of C++, C and Python, and nothing else."""

import inspect
import re
from pathlib import Path

import pytest

import axial

ROOT = Path(__file__).parents[2]
NOT_OPS = {
    "python": {"TensorType", "infer", "infer_model", "isa", "min_opset", "ops", "run"}
    | {"to_onnx"},
    # It takes the kind of a scan, as C does.
    "c++": {"Scan"},
}
PYTHON_SPELLINGS = {"axis": "axes", "pads": "before after"}


def without_comments(*paths):
    return re.sub(r"//.*", "", "".join(path.read_text() for path in paths))


def cpp_ops(header):
    """The public functions that take a tensor, with their parameters."""
    internal = r"(?s)namespace internal \{.*?\}  // namespace internal"
    text = re.sub(internal, "", header.read_text())
    found = re.findall(r"(?m)^(?:inline|constexpr) \S+ (\w+)\(([^)]*)\)", text)
    return {name: list_ for name, list_ in found if "TensorView" in list_}


def read_rows():
    page = (ROOT / "docs/ops.md").read_text()
    lines = page[page.index("|Op|After the input|") :].split("\n\n")[0].splitlines()
    for line in lines[2:]:
        _, arguments, *names = line.strip("|").split("|")
        cpp, c, python = (re.findall("`(.+?)`", cell) for cell in names)
        yield arguments.replace(",", "").split(), cpp[:-1], cpp[-1], c, python


ROWS = list(read_rows())
C_DIRECTORY = ROOT / "bindings/c"
C_TEXT = without_comments(C_DIRECTORY / "c_api.h", *C_DIRECTORY.glob("c_api/*.h"))
C_OPS = {
    name: parameters
    for name, parameters in re.findall(r"axial_status (\w+)\(([^)]*)\)", C_TEXT)
    if "DLTensor" in parameters and not re.match("axial_(infer|plan)_", name)
}


def assert_in_order(arguments, parameters):
    words = re.findall(r"\w+", parameters)
    assert [word for word in words if word in arguments] == arguments, parameters


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[1][0])
def test_a_row_is_in_all_three(row):
    arguments, cpp, header, c, python = row
    for name in cpp:
        assert_in_order(arguments, cpp_ops(ROOT / "ops" / header)[name])
    for name in c:
        if name.isupper():
            assert re.search(rf"\b{name} = ", C_TEXT)
        else:
            assert_in_order(arguments, C_OPS[name])
    for name in python:
        parameters = inspect.signature(getattr(axial, name)).parameters.values()
        words = [p.name for p in parameters if p.kind is p.POSITIONAL_OR_KEYWORD]
        words = [w if w in arguments else PYTHON_SPELLINGS.get(w, w) for w in words]
        assert_in_order(arguments, " ".join(words))


def test_every_op_has_a_row():
    cpp, c, python = ({n for row in ROWS for n in row[i]} for i in (1, 3, 4))
    headers = (ROOT / "ops").glob("*.h")
    assert cpp == {n for header in headers for n in cpp_ops(header)} - NOT_OPS["c++"]
    assert {name for name in c if name.islower()} == set(C_OPS)
    assert python == set(axial.__all__) - NOT_OPS["python"]
