"""Random graphs that compute shapes from shapes, against ONNX Runtime."""

import os
import random
import re

import pytest
from small_models import count_right_runs, parse

import axial

FIRST_SEED = int(os.environ.get("AXIAL_SEED", "0"))
GRAPHS = int(os.environ.get("AXIAL_GRAPHS", "300"))
MAX = 2**63 - 1

# In these, T is a vector of floats, S one integer, K a constant and P a
# positive one. The first letter is the kind of the result, which is $.
STEPS = [
    "S $ = Shape(T)",
    "S $ = Shape(T)",
    "S $ = Add(S, S)",
    "S $ = Sub(S, S)",
    "S $ = Add(S, K)",
    "S $ = Mul(S, K)",
    "S $ = Div(S, P)",
    "S $ = Div(K, S)",
    "S $ = Mod(S, P)",
    "S $ = Mod <fmod = 1> (S, P)",
    "S $ = Min(S, S)",
    "S $ = Max(S, K)",
    "S $ = Abs(S)",
    "S $c = Less(S, S) $ = Where($c, S, S)",
    "S $c = Equal(S, K) $ = Where($c, K, S)",
    "S $f = Cast <to = 1> (S) $q = Div($f, #3.0) $r = Ceil($q) $ = Cast <to = 7> ($r)",
    "S $f = Cast <to = 1> (S) $q = Mul($f, #0.7) $ = Cast <to = 7> ($q)",
    "T $ = Slice(T, S, S)",
    "T $ = Slice(T, K, S, #[0], P)",
    "T $ = Slice(T, S, K, #[0], #[-2])",
    f"T $ = Slice(T, K, #[{MAX}])",
    "T $ = Concat <axis = 0> (T, T)",
    "T $ = Add(T, T)",
    "T $ = Add(T, T)",
    "T $ = Expand(T, S)",
    "T $ = Tile(T, P)",
    "T $ = ConstantOfShape(S)",
    "T $ = Reshape <allowzero = 1> (T, S)",
    "T $s = Concat <axis = 0> (#[-1], P) $r = Reshape(T, $s) $ = ReduceSum <keepdims = 0> ($r, #[1])",  # noqa: E501
    "T $a = Squeeze(S) $b = Squeeze(S) $r = Range($a, $b, #2) $ = Cast <to = 1> ($r)",
    "T $p = Concat <axis = 0> (S, P) $ = Pad(T, $p)",
    "T $a, $ = Split <num_outputs = 2> (T)",
    "T $ = Gather(T, K)",
    "T $d = MatMul(T, T) $ = Add(T, $d)",
    "T $c = Cast <to = 9> (T) $ = Compress(T, $c)",
    "T $u = Unsqueeze(T, #[0, 1]) $p = MaxPool <kernel_shape = [3], strides = [2]> ($u) $ = Squeeze($p, #[0, 1])",  # noqa: E501
    "T $c = Less(S, S) $ = If($c) <then_branch = a () => ($p) { $p = Add(T, T) }, else_branch = b () => ($q) { $q = Slice(T, K, S) }>",  # noqa: E501
]


def random_body(seed: int) -> str:
    rng = random.Random(seed)
    values = {"T": ["x", "z"], "S": ["a", "b"]}
    lines = ["a = Shape(x) b = Shape(z)"]
    if seed % 4 == 0:
        values["S"].append("given")
    for i in range(rng.randint(3, 9)):
        kind, step = rng.choice(STEPS).split(" ", 1)
        choices = {
            **{k: v + v[-2:] for k, v in values.items()},
            "K": [f"#[{k}]" for k in range(-3, 5)],
            "P": ["#[2]", "#[3]", "#[4]"],
        }
        words = re.split(r"\b([TSKP])\b", step.replace("$", f"v{i}"))
        lines.append("".join(rng.choice(choices.get(w, [w])) for w in words))
        values[kind].append(f"v{i}")
    lines.append(f"m = Abs({values['S'][-1]}) y = ConstantOfShape(m)")
    return "\n".join(lines)


def test_random_graphs() -> None:
    print("Seed", FIRST_SEED)
    ran = 0
    for seed in range(FIRST_SEED, FIRST_SEED + GRAPHS):
        model = parse("float[n] x, float[m] z, int64[1] given", random_body(seed))
        try:
            inferred = axial.infer_model(model)
        except ValueError as error:
            # It must then not run, unless on a tensor that is empty.
            if count_right_runs(model, None, range(1, 8), filled=True):
                pytest.fail(f"seed {seed}: {error}\n{random_body(seed)}")
        else:
            ran += count_right_runs(model, inferred, range(8)) > 0
    assert ran > GRAPHS // 2
