"""Each extent that infer_model states, against ONNX Runtime at many sizes."""

# ruff: noqa: E501

import pytest
from small_models import checked, output_of, parse

MAX = 2**63 - 1
N = "float[n] x"
NM = "float[n, m] x"
IMAGE = "float[1, 1, n] x"
LEN = "s = Shape(x) d = Gather(s, #0)"
FLOAT_LEN = "s = Shape(x) f = Cast <to = 1> (s)"
FILL = "i = Cast <to = 7> (r) y = ConstantOfShape(i)"
MS = "com.microsoft"


def branches(yes: str, no: str) -> str:
    return (
        f"y = If(c) <then_branch = a () => (p) {{ {yes} }},"
        f"else_branch = b () => (q) {{ {no} }}>"
    )


def loop(inputs: str, body: str, outputs: str = "y", results: str = "w") -> str:
    return (
        f"{outputs} = Loop({inputs}) <body = b (int64 i, bool c, v) => (go, {results})"
        f"{{ {body} }}>"
    )


# The inputs, the nodes, the last output's extents and perhaps the opset.
CASES = [
    # Broadcasts. Beside 1, an extent of 0 wins.
    (f"{N}, float[m] z", "y = Add(x, z)", "min(m*n, max(m, n))"),
    (f"{N}, float[m] z", "a = Add(x, z) b = Mul(a, x) y = Sub(z, b)", "min(m*n, max(m, n))"),
    (f"{N}, float[3] z", "y = Add(x, z)", "3"),
    (f"{N}, float[4] t", "s = Shape(x) p = Slice(t, #[0], s) y = Add(x, p)", "n"),
    (f"{N}, float[m] z", "s = Shape(z) y = Expand(x, s)", "min(m*n, max(m, n))"),
    # Slices and pads.
    (N, f"y = Slice(x, #[1], #[{MAX}])", "max(n - 1, 0)"),
    (N, f"y = Slice(x, #[-2], #[{MAX}])", "min(n, 2)"),
    (N, f"y = Slice(x, #[-1], #[-{MAX}], #[0], #[-1])", "n"),
    (N, f"y = Slice(x, #[0], #[{MAX}], #[0], #[3])", "(n + 2)//3"),
    (N, "s = Shape(x) y = Slice(x, #[0], s)", "n"),
    (f"{N}, float[m] z", f"s = Shape(z) b = Neg(s) y = Slice(x, b, #[{MAX}])", None),
    (f"{N}, float[m] z", "s = Shape(z) e = Sub(s, #[2]) y = Slice(x, #[0], e)", None),
    (N, "y = Pad(x, #[2, -1])", "n + 1"),
    (N, "s = Shape(x) a = Neg(s) r = Mod(a, #[4]) p = Concat <axis = 0> (#[0], r) y = Pad(x, p)", "4*((n + 3)//4)"),
    (N, "y, z = Split <num_outputs = 2> (x)", "(n + 1)//2"),
    (N, "a, b = Split <num_outputs = 2> (x) y = Concat <axis = 0> (b, a)", "n"),
    # Reshapes.
    ("float[n, m, 6] x", "y = Reshape(x, #[0, -1, 3])", "n, 2*m, 3"),
    ("float[n, 3] x", "a = Reshape(x, #[-1, 2]) y = Reshape(a, #[-1, 3])", "n, 3"),
    (N, f"t = Slice(x, #[1], #[{MAX}]) s = Shape(x) e = Sub(s, #[1]) y = Reshape(t, e)", "max(n - 1, 0)"),
    (f"{NM}, int64[2] s", "y = Reshape(x, s)", "n0, n1"),
    ("float[n, 1] x", "y = Squeeze(x)", "unknown rank"),
    # Integers round towards 0, and wrap.
    (N, "s = Shape(x) a = Sub(s, #[5]) b = Div(a, #[2]) r = Add(b, #[2]) y = ConstantOfShape(r)", None),
    (N, "s = Shape(x) a = Mul(s, #[100]) r = Cast <to = 2> (a)" + FILL, None),
    (N, "s = Shape(x) c = Less(s, #[4]) r = Where(c, s, #[4])" + FILL, "min(n, 4)"),
    (N, f"{LEN} y = Range(#2, d, #3)", "n//3"),
    (N, f"{LEN} y = Range(d, #0, #-1)", "n"),
    (N, f"{LEN} a = Range(#0, d, #1) b = Add(a, #2) r = Gather(b, #[-1])" + FILL, "n + 1"),
    # Floats.
    (N, f"{FLOAT_LEN} q = Div(f, #3.0) r = Ceil(q)" + FILL, "(n + 2)//3"),
    (N, f"{FLOAT_LEN} r = Mul(f, #1.5)" + FILL, "n + n//2"),
    (N, f"{FLOAT_LEN} r = Sqrt(f)" + FILL, "n0"),
    ("float[49] x", f"{FLOAT_LEN} r = Pow(f, #0.5)" + FILL, "7"),
    (N, "y = Resize(x, , #[2.0])", "2*n"),
    (N, "y = Resize(x, , #[0.5])", "n//2"),
    (N, "y = Resize(x, , #[1.2345])", "n0"),
    ("float[10] x", "y = Resize(x, , #[0.7])", "7"),
    (f"{N}, float[m] z", "s = Shape(z) y = Resize(x, , , s)", "m"),
    # Windows. A pool's may be a little larger than its input.
    (f"{IMAGE}, float[2, 1, 3] w", "y = Conv <strides = [2], pads = [1, 1]> (x, w)", "1, 2, (n + 1)//2"),
    (f"{IMAGE}, float[1, 2, 3] w", "y = ConvTranspose <strides = [2]> (x, w)", "1, 2, 2*n + 1"),
    (f"{IMAGE}, float[1, 1, 1] w", 'y = ConvTranspose <strides = [3], auto_pad = "SAME_UPPER"> (x, w)', "1, 1, 3*n - 2"),
    (IMAGE, "y = MaxPool <kernel_shape = [2], strides = [2]> (x)", "1, 1, max(n//2, 1)"),
    (IMAGE, "y = AveragePool <kernel_shape = [5], strides = [2]> (x)", None),
    (IMAGE, "y = MaxPool <kernel_shape = [3], strides = [2], ceil_mode = 1> (x)", None),
    ("float[1, 1, 5] x", "a = MaxPool <kernel_shape = [2], strides = [2], pads = [1, 1], ceil_mode = 1> (x) y = Relu(a)", "1, 1, 3", 17),
    # Data. The same op on the same value shares a name.
    (NM, "y = NonZero(x)", "2, n0"),
    (NM, "a = NonZero(x) i = Identity(x) b = NonZero(i) y = Concat <axis = 1> (a, b)", "2, 2*n0"),
    (NM, "a = RandomUniformLike(x) b = RandomUniformLike(x) c = Round(a) d = Round(b) e = NonZero(c) f = NonZero(d) y = Concat <axis = 1> (e, f)", "2, n0 + n1"),
    (f"{N}, int64[1] k", "a, b = TopK(x, k) c = ConstantOfShape(k) y = Concat <axis = 0> (a, c)", "2*n0"),
    (f"{N}, int64 k", "m = Max(k, #1) a = Range(#0, m, #1) d = Mul(m, #2) y = Range(#0, d, #1)", "2*n0"),
    (f"{N}, int64[1] k", "y = Tile(x, k)", "n0"),
    (f"{N}, int64[1] k", "y = Expand(x, k)", "n0"),
    (N, "a, b, c, d = Unique(x) y = Concat <axis = 0> (b, c, d)", "n + 2*n0"),
    # Early opsets.
    (NM, "y = Slice <starts = [1], ends = [3], axes = [1]> (x)", None, 9),
    (NM, "y = Pad <pads = [1, 0, 2, 0]> (x)", "n + 3, m", 7),
    ("float[1, 1, n, m] x", "y = Upsample <scales = [1.0, 1.0, 2.0, 3.0]> (x)", "1, 1, 2*n, 3*m", 7),
    (NM, "y, z = TopK <k = 2> (x)", "n, 2", 9),
    (NM, "a = Unsqueeze <axes = [0]> (x) y = ReduceSum <axes = [1], keepdims = 0> (a)", "1, m", 11),
    # Branches. What one of them needs holds only there.
    (f"{N}, bool c", branches("p = Relu(x)", "q = Neg(x)"), "n"),
    (f"{N}, bool c", branches("p = Pad(x, #[1, 1])", "q = Neg(x)"), "n0"),
    (f"{N}, bool c", branches("p = Unsqueeze(x, #[0])", "q = Neg(x)"), "unknown rank"),
    (N, f"{LEN} c = Less(d, #3)" + branches("p = Pad(x, #[1, 1])", "q = Neg(x)"), None),
    ("float[n, 2] x", "s = Shape(x) d = Gather(s, #1) c = Equal(d, #1)" + branches("p = Flatten <axis = 0> (x)", "q = Neg(x)"), "n, 2"),
    (f"{N}, bool c", branches("p = Gather(x, #[3])", "q = Slice(x, #[0], #[1])") + "z = Slice(x, #[0], #[4])", "min(n, 4)"),
    (f"{N}, bool c", branches("p = Reshape <allowzero = 1> (x, #[0])", "q = Pad(x, #[1, 1])"), "n0"),
    # Loops.
    (f"{N}, int64 k", loop("k, , x", "go = Identity(c) w = Relu(v)"), "n"),
    (f"{N}, float[m] z", "s = Shape(z) k = Gather(s, #0)" + loop("k, , x", "go = Identity(c) w = Concat <axis = 0> (v, x)"), "m*n + n"),
    (N, loop("#3, , x", "go = Identity(c) w = Concat <axis = 0> (v, v)"), "n1"),
    (N, loop("#3, , x", "go = Identity(c) w = Unsqueeze(v, #[0])"), "unknown rank"),
    (N, loop("#3, , x", "go = Identity(c) w = Neg(v) e = Neg(v)", "a, b", "w, e") + "y = Neg(b)", "3, n"),
    (N, loop("#5, , x", "go = Less(i, #1) w = Neg(v) e = Neg(v)", "a, b", "w, e") + "y = Neg(b)", "n0, n"),
    (N, "e = SequenceEmpty()" + loop("#4, , e", "go = Identity(c) w = SequenceInsert(v, x)", "q") + "y = ConcatFromSequence <axis = 0> (q)", "4*n"),
    (N, "e = SequenceEmpty()" + loop("#4, , e", "go = Identity(c) r = Range(#0, i, #1) f = Cast <to = 1> (r) w = SequenceInsert(v, f)", "q") + "a = SequenceAt(q, #1) b = SequenceAt(q, #2) y = Concat <axis = 0> (a, b)", "n2 + n3"),
    (f"{NM}, float[n] h", "a, b = Scan(h, x) <num_scan_inputs = 1, scan_input_axes = [1], body = b (v, t) => (w, e) { w = Add(v, t) e = Neg(w) }> y = Neg(b)", "m, n"),
    # Sequences.
    (f"{N}, float[m] z", "q = SequenceConstruct(x, z) y = SequenceAt(q, #-1)", "m"),
    (f"{N}, float[m] z, int64 k", "q = SequenceConstruct(x, z) y = SequenceAt(q, k)", "n0"),
    (NM, "q = SplitToSequence <keepdims = 0> (x) y = ConcatFromSequence <axis = 1, new_axis = 1> (q)", "m, n"),
    # com.microsoft.
    ("float[b, t, 8] x, float[8, 24] w, float[24] c, float[2, b, 2, p, 4] past", f"a, k = {MS}.Attention <num_heads = 2> (x, w, c, , past) y = Neg(k)", "2, b, 2, p + t, 4"),
    ("float[b, t, 8] x, float[8, 20] w, float[20] c", f"y = {MS}.Attention <num_heads = 2, qkv_hidden_sizes = [4, 4, 12]> (x, w, c)", "b, t, 12"),
    ("float[b, t, 8] q, float[b, 2, p, 4] past", f"a, k, v = {MS}.MultiHeadAttention <num_heads = 2> (q, q, q, , , , past, past) y = Neg(v)", "b, 2, p + t, 4"),
    ("float[b, t, 8] q, float[b, 2, p, 4] k", f"y = {MS}.MultiHeadAttention <num_heads = 2> (q, k, k)", "b, t, 8"),
    ("float[1, t, 64] q, float[1, 2, p, 8] past", "a = Shape <start = 1, end = 2> (q) b = Shape <start = 2, end = 3> (past) c = Add(a, b) total = Cast <to = 6> (c) d = Sub(c, #[1]) last = Cast <to = 6> (d)" f"o, k, v = {MS}.GroupQueryAttention <num_heads = 4, kv_num_heads = 2> (q, , , past, past, last, total) y = Neg(k)", "1, 2, p + t, 8"),
    ("float[b, t, 8] x, float[8] g", f"a, , , s = {MS}.SkipLayerNormalization(x, x, g) c = {MS}.SkipSimplifiedLayerNormalization(a, s, g) y = {MS}.BiasGelu(c, g)", "b, t, 8"),
    ("int32[b, t] i, float[9, 8] w, float[8] g", f"y, m, s = {MS}.EmbedLayerNormalization(i, , w, w, , g, g)", "b, t, 8"),
    ("float[b, t, 32] x, uint8[5, 1, 16] w, float[5] s", f"y = {MS}.MatMulNBits <K = 32, N = 5, bits = 4, block_size = 32> (x, w, s)", "b, t, 5"),
    ("float[b, t, 4] x, uint8[4, 5] w, float s", f"y = {MS}.DynamicQuantizeMatMul(x, w, s)", "b, t, 5"),
    ("uint8[b, 4] x, uint8[4, 5] w, float s", f"y = {MS}.MatMulIntegerToFloat(x, w, s, s)", "b, 5"),
    ("float[t, b, 4] x, float[b, u, 4] z", f"y = {MS}.FusedMatMul <transBatchA = 1, transB = 1> (x, z)", "b, t, u"),
    ("uint8[4, 16] w, int64[n] i, float[4, 2] s", f"y = {MS}.GatherBlockQuantized <block_size = 16> (w, i, s)", "n, 32"),
    ("uint8[1, n, m, 2] x, float s, uint8 z", f"y = {MS}.QLinearGlobalAveragePool <channels_last = 1> (x, s, z, s, z)", "1, 1, 1, 2"),
]  # fmt: skip


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_extents_hold_wherever_the_model_runs(case: tuple) -> None:
    """An expectation of None is any expression in the inputs' names."""
    inputs, body, expected, *opset = case
    model = parse(inputs, body, *opset)
    # These can crash ONNX Runtime on an empty tensor.
    fragile = MS in body or "Scan(" in body
    output = output_of(checked(model, (1, 2, 5)) if fragile else checked(model))
    if expected is None:
        assert "n0" not in output and output != "unknown rank"
    else:
        assert output == expected


@pytest.mark.parametrize(
    "scale", [0.1, 0.3, 0.6, 0.7, 0.9, 1 / 3, 1.1, 1.3, 2.5, 1 / 300]
)
def test_a_scale_rounds_as_in_float32(scale: float) -> None:
    for body in (
        f"y = Resize(x, , #[{scale}])",
        f"{FLOAT_LEN} r = Mul(f, #{scale})" + FILL,
        f"{FLOAT_LEN} q = Mul(f, #{scale}) r = Ceil(q)" + FILL,
    ):
        checked(parse(N, body), range(10, 6001, 30))


def test_a_function_is_inferred_at_each_call() -> None:
    function = """<domain: "my", opset_import: ["": 21]>
        Join <along: int = 0> (a, b, pads) => (c) {
          j = Concat <axis: int = @along> (a, b)
          c = Clip(j, pads)
        }"""
    body = "a = my.Join(x, x) y = my.Join <along = 1> (a, a)"
    assert output_of(checked(parse(NM, body, functions=function))) == "2*n, 2*m"
