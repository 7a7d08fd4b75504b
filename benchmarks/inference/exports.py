"""Exports tiny transformers models, with random weights and dynamic extents."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
import transformers as hf

# Each input's example, and the names of its dynamic axes.
Inputs = dict[str, tuple[Any, dict[int, str]]]
Recipe = tuple[Any, Callable[..., Any], Inputs]


class Wrapper(torch.nn.Module):  # type: ignore[misc]
    """Gives a model a signature of plain tensors."""

    def __init__(self, model: Any, call: Callable[..., Any]) -> None:
        super().__init__()
        self.model, self.call = model, call

    def forward(self, *inputs: Any) -> Any:
        return self.call(self.model, *inputs)


def _language(config: Any, heads: int) -> Recipe:
    def call(model: Any, ids: Any, mask: Any, *past: Any) -> Any:
        cache = hf.DynamicCache()
        for layer in range(2):
            cache.update(past[2 * layer], past[2 * layer + 1], layer)
        logits = model(ids, attention_mask=mask, past_key_values=cache).logits
        return logits, *(t for x in cache.layers for t in (x.keys, x.values))

    inputs: Inputs = {
        "ids": (torch.ones(2, 5, dtype=torch.int64), {0: "batch", 1: "length"}),
        "mask": (torch.ones(2, 8, dtype=torch.int64), {0: "batch", 1: "total"}),
    }
    for i in range(4):
        inputs[f"past{i}"] = torch.randn(2, heads, 3, 8), {0: "batch", 2: "past"}
    model = hf.AutoModelForCausalLM.from_config(config, attn_implementation="eager")
    return model, call, inputs


def _encoder(config: Any, inputs: Inputs) -> Recipe:
    model = hf.AutoModel.from_config(config, attn_implementation="eager")
    return model, lambda model, x: model(x).last_hidden_state, inputs


def _recipe(name: str) -> Recipe:
    layers = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4}
    small = {**layers, "intermediate_size": 64, "vocab_size": 99}
    if name == "llama":
        return _language(hf.LlamaConfig(**small, num_key_value_heads=2), heads=2)
    if name == "gpt2":
        return _language(hf.GPT2Config(**layers, vocab_size=99), heads=4)
    if name == "wav2vec2":
        config = hf.Wav2Vec2Config(**small, conv_dim=[16] * 7)
        audio = torch.randn(2, 4000), {0: "batch", 1: "samples"}
        return _encoder(config, {"audio": audio})
    image = torch.randn(2, 3, 96, 128), {0: "batch", 2: "height", 3: "width"}
    stages = {"hidden_sizes": [8, 16, 40, 64], "depths": [1] * 4}
    if name == "resnet":
        return _encoder(hf.ResNetConfig(**stages, embedding_size=8), {"image": image})
    return _encoder(hf.SegformerConfig(**stages), {"image": image})


def export(name: str, dynamo: bool, path: Path) -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    model, call, inputs = _recipe(name)
    axes = {input: names for input, (_, names) in inputs.items()}
    options: dict[str, Any] = {"dynamic_axes": axes, "opset_version": 17}
    if dynamo:
        options = {"dynamic_shapes": (tuple(axes.values()),), "external_data": False}
    torch.onnx.export(
        Wrapper(model, call).eval(),
        tuple(example for example, _ in inputs.values()),
        str(path),
        input_names=list(inputs),
        dynamo=dynamo,
        verbose=False,
        **options,
    )
