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


def main() -> None:
    model = load()
    opset = next(entry.version for entry in model.opset_import if not entry.domain)
    nodes = [node for node in model.graph.node if node.op_type in axial.ops("onnx")]
    values = trace(model, {name for n in nodes for name in (*n.input, *n.output)})
    seen: Counter[str] = Counter()
    for node in nodes:
        op = node.op_type
        x, *rest = (values[name] for name in node.input)
        want = values[node.output[0]]
        options = {a.name: onnx.helper.get_attribute_value(a) for a in node.attribute}
        options["version"] = opset

        (actual,) = axial.run("onnx", op, [x, *rest], **options)
        # Only a sum may differ, by its rounding.
        slack = 4e-6 * float(np.abs(x).max()) if op.startswith("Reduce") else 0
        if (actual.dtype, actual.shape) != (want.dtype, want.shape):
            sys.exit(f"{node.name}: computed {actual.dtype} of shape {actual.shape}")
        np.testing.assert_allclose(actual, want, 0, slack, err_msg=node.name)

        # A converter knows the batch and the tokens only by name, and knows a
        # Reshape's target in terms of them.
        source = axial.TensorType(x.dtype, map(as_symbol, x.shape))
        known = [[as_symbol(int(n)) for n in r] if op == "Reshape" else r for r in rest]
        (inferred,) = axial.infer("onnx", op, [source, *known], **options)
        if inferred != axial.TensorType(want.dtype, map(as_symbol, want.shape)):
            sys.exit(f"{node.name}: inferred {inferred}, but its shape is {want.shape}")
        seen[f"{op} {source.shape} -> {inferred.shape}"] += 1

    for line, count in seen.items():
        print(f"{count:4} x {line}")
    print(f"{len(nodes)} of {len(model.graph.node)} nodes checked, at opset {opset}")


if __name__ == "__main__":
    main()
