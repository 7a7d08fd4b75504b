"""The models of the comparison, and inputs for them."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from huggingface_hub import hf_hub_download

DOWNLOADS = {
    "minilm": ("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"),
    "minilm-quantised": ("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx"),
    "piper": (
        "rhasspy/piper-voices",
        "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    ),
    "kokoro": ("onnx-community/Kokoro-82M-v1.0-ONNX", "onnx/model.onnx"),
}
EXPORTS = [
    f"{name}-{exporter}"
    for name in ("llama", "gpt2", "wav2vec2", "resnet", "segformer")
    for exporter in ("script", "dynamo")
]
NAMES = [*DOWNLOADS, *EXPORTS]

# Two sets of sizes, unlike each other and the exporters' examples.
_SIZES = {
    "batch": (2, 3),
    "batch_size": (2, 3),
    "sequence_length": (11, 18),
    "phonemes": (13, 22),
    "length": (7, 4),
    "past": (6, 13),
    "total": (13, 17),
    "samples": (3301, 5678),
    "height": (67, 130),
    "width": (101, 75),
}


def path_of(name: str, cache: Path) -> Path:
    if name in DOWNLOADS:
        return Path(hf_hub_download(*DOWNLOADS[name]))
    path = cache / f"{name}.onnx"
    if not path.exists():
        from benchmarks.inference.exports import export

        cache.mkdir(parents=True, exist_ok=True)
        architecture, exporter = name.split("-")
        export(architecture, exporter == "dynamo", path)
    return path


def feeds_for(model: onnx.ModelProto, trial: int) -> dict[str, Any]:
    sizes = {name: pair[trial] for name, pair in _SIZES.items()}
    random = np.random.default_rng(trial)
    feeds = {}
    for info in model.graph.input:
        tensor = info.type.tensor_type
        shape = [
            dim.dim_value or sum(sizes[n] for n in dim.dim_param.split(" + "))
            for dim in tensor.shape.dim
        ]
        dtype = onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type)
        values: Any = random.uniform(-0.3, 0.3, shape)
        if info.name in ("input", "input_ids", "ids"):
            values = random.integers(1, 60, shape)
        elif info.name == "input_lengths":
            values = np.full(shape, sizes["phonemes"])
        elif "mask" in info.name or info.name in ("scales", "speed"):
            values = np.ones(shape)
        feeds[info.name] = values.astype(dtype)
    return feeds
