"""Walks a real ONNX model, and checks each node that axial has against ONNX Runtime.

    pip install huggingface_hub onnx onnxruntime
    python examples/minilm.py [MODEL.onnx]

Without a path it downloads Xenova/all-MiniLM-L6-v2.
"""

import math
import sys
from collections import Counter
from typing import Any

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray

import axial

# The batch size and the sequence length. No other extent of the model is a
# multiple of these primes, so an extent shows which of the two it depends on.
NAMES = {"batch": 5, "tokens": 7}
# A later input of so few elements holds axes or bounds, and not data.
MAX_SETTING_SIZE = 4


def load() -> onnx.ModelProto:
    if len(sys.argv) > 1:
        return onnx.load(sys.argv[1])
    from huggingface_hub import hf_hub_download

    return onnx.load(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"))


def trace(model: onnx.ModelProto, names: set[str]) -> dict[str, NDArray[Any]]:
    """Returns the values that ONNX Runtime gives `names` for one batch."""
    shape = tuple(NAMES.values())
    values = {
        "input_ids": np.random.default_rng(0).integers(1000, 2000, shape),
        "attention_mask": np.ones(shape, np.int64),
        "token_type_ids": np.zeros(shape, np.int64),
    }
    outputs = sorted(names - set(values))
    del model.graph.output[:]
    model.graph.output.extend(map(onnx.helper.make_empty_tensor_value_info, outputs))
    session = onnxruntime.InferenceSession(model.SerializeToString())
    return values | dict(zip(outputs, session.run(outputs, values), strict=True))


def as_symbol(extent: int) -> int | str:
    factors = [name for name, value in NAMES.items() if extent and extent % value == 0]
    rest = extent // math.prod(NAMES[name] for name in factors)
    return "*".join([str(rest)] * (rest > 1) + factors) if factors else extent


def allowed_error(op: str, x: NDArray[Any], want: NDArray[Any]) -> float:
    """Only an op that adds may differ, by its rounding."""
    if op.startswith("Reduce"):
        return 4e-6 * float(np.abs(x).max())
    adds = "Softmax" in op or op.endswith("Normalization")
    return 4e-6 * max(float(np.abs(want).max()), 1) if adds else 0


def symbolic(x: NDArray[Any]) -> axial.TensorType:
    return axial.TensorType(x.dtype, map(as_symbol, x.shape))


def as_known(op: str, slot: int, x: NDArray[Any]) -> Any:
    """What a converter knows of an input: the batch and the tokens only by name."""
    if slot > 0 and op in ("Reshape", "Expand"):
        return [as_symbol(int(n)) for n in x]
    if slot > 0 and op == "Slice":
        return [as_symbol(n) if n in NAMES.values() else n for n in x.tolist()]
    return x if slot > 0 and x.size <= MAX_SETTING_SIZE else symbolic(x)


def describes(op: str, inferred: axial.TensorType, want: axial.TensorType) -> bool:
    """A Slice clamps its end to the axis, so it cannot promise `tokens` elements."""
    if op != "Slice" or want.shape is None:
        return inferred == want
    unclamped = [None if dim in NAMES else dim for dim in want.shape]
    return inferred in (want, axial.TensorType(want.dtype, unclamped))


def main() -> None:
    model = load()
    opset = next(entry.version for entry in model.opset_import if not entry.domain)
    nodes = [node for node in model.graph.node if node.op_type in axial.ops("onnx")]
    values = trace(model, {name for n in nodes for name in (*n.input, *n.output)})
    seen: Counter[str] = Counter()
    for node in nodes:
        op = node.op_type
        inputs = [values[name] for name in node.input]
        wanted = [values[name] for name in node.output]
        options = {a.name: onnx.helper.get_attribute_value(a) for a in node.attribute}
        options |= {"version": opset, "outputs": len(wanted)}

        results = axial.run("onnx", op, inputs, **options)
        for actual, want in zip(results, wanted, strict=True):
            if (actual.dtype, actual.shape) != (want.dtype, want.shape):
                sys.exit(f"{node.name}: computed {actual.dtype} of {actual.shape}")
            slack = allowed_error(op, inputs[0], want)
            np.testing.assert_allclose(actual, want, 0, slack, err_msg=node.name)

        known = [as_known(op, slot, x) for slot, x in enumerate(inputs)]
        types = axial.infer("onnx", op, known, **options)
        for inferred, want in zip(types, wanted, strict=True):
            if not describes(op, inferred, symbolic(want)):
                sys.exit(f"{node.name}: inferred {inferred}, but it has {want.shape}")
        seen[f"{op} {known[0].shape} -> {types[0].shape}"] += 1

    for line, count in seen.items():
        print(f"{count:4} x {line}")
    print(f"{len(nodes)} of {len(model.graph.node)} nodes checked, at opset {opset}")


if __name__ == "__main__":
    main()
