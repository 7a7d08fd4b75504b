"""Generates text with axial.sample, beside the transformers library's own filters.

    pip install torch transformers
    python examples/generate.py [--model NAME_OR_FOLDER] [--tokens N] [PROMPT]

It fails if axial draws a token that those filters do not keep, and prints the
median time that each takes to turn a step's logits into a token.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
import transformers

import axial

SETTINGS: list[dict[str, Any]] = [
    {"temperature": 0.8, "top_k": 40},
    {"temperature": 1.0, "top_p": 0.9},
    {"temperature": 1.0, "min_p": 0.05},
    {"temperature": 0.7, "top_k": 50, "top_p": 0.95, "min_p": 0.02},
]
# In the order in which both libraries apply them.
FILTERS = {
    "temperature": transformers.TemperatureLogitsWarper,
    "top_k": transformers.TopKLogitsWarper,
    "top_p": transformers.TopPLogitsWarper,
    "min_p": transformers.MinPLogitsWarper,
}


def timed(function: Callable[[], Any], times: list[float]) -> Any:
    start = time.perf_counter()
    result = function()
    times.append((time.perf_counter() - start) * 1e6)
    return result


def generate(
    model: Any, prompt: list[int], count: int, options: dict[str, Any]
) -> tuple[list[int], float, float]:
    """Returns the new tokens, and the microseconds of axial and of transformers."""
    # Like generate(), this leaves out a temperature of 1.
    filters = transformers.LogitsProcessorList(
        make(options[name])
        for name, make in FILTERS.items()
        if options.get(name, 1) != 1
    )

    def their_draw(sequence: torch.Tensor, logits: torch.Tensor) -> torch.Tensor:
        scores = filters(sequence, logits)
        torch.multinomial(scores.softmax(-1), 1)
        return scores

    random = np.random.default_rng(0)
    tokens: list[int] = []
    ours: list[float] = []
    theirs: list[float] = []
    for step in range(count):
        sequence = torch.tensor([prompt + tokens])
        logits = model(sequence, logits_to_keep=1).logits[:, -1]
        draw = partial(axial.sample, logits.numpy(), random.random(1), **options)
        token = int(timed(draw, ours)[0])
        scores = timed(partial(their_draw, sequence, logits), theirs)
        if token < 0 or not scores[0, token].isfinite():
            sys.exit(f"Step {step} drew {token}, which transformers does not keep")
        tokens.append(token)
    return tokens, statistics.median(ours), statistics.median(theirs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("prompt", nargs="?", default="The lighthouse keeper found")
    parser.add_argument("--model", default="distilbert/distilgpt2")
    parser.add_argument("--tokens", type=int, default=30)
    arguments = parser.parse_args()
    if arguments.tokens < 1:
        parser.error(f"--tokens is {arguments.tokens}, but must be at least 1")

    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    tokenizer = transformers.AutoTokenizer.from_pretrained(arguments.model)
    model = transformers.AutoModelForCausalLM.from_pretrained(
        arguments.model, dtype=torch.float32
    )
    prompt = tokenizer.encode(arguments.prompt)
    for options in SETTINGS:
        tokens, ours, theirs = generate(model, prompt, arguments.tokens, options)
        print(", ".join(f"{name}={value}" for name, value in options.items()))
        print(f"  {tokenizer.decode(prompt + tokens)!r}")
        print(f"  transformers keeps all {len(tokens)} tokens")
        print(f"  a token: axial {ours:.0f} µs, transformers {theirs:.0f} µs")


if __name__ == "__main__":
    main()
