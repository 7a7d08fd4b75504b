"""Seeded, valid nodes of the indexing ops, each with NumPy's result."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from indexing_draws import (
    DTYPES,
    HIGHEST,
    LOWEST,
    Array,
    Case,
    Draws,
    Setting,
    padded,
    setting,
)
from nodes import DIALECTS, ROUNDS, SEED, Node, is_indexing_op

import axial
from axial import TensorType


class Maker(Draws):
    """Each method makes a node of one dialect."""

    def onnx(self, op: str) -> Case:
        first = {"GatherElements": 11, "Expand": 8}.get(op, 7)
        if op == "Pad" and not self.dtype.startswith("float"):
            first = 13
        opset = self.choice([n for n in (7, 9, 10, 11, 13, 18, 19, 28) if n >= first])

        def case(inputs: list[Any], *outputs: Array, **attributes: Any) -> Case:
            return Node("onnx", op, inputs, attributes, opset), list(outputs)

        if op == "Gather":
            x, indices, axis, _, y = self.gather()
            return case([x, indices], y, axis=axis)
        if op == "GatherElements":
            shape = self.extents()
            axis = self.axis(len(shape))
            x, indices, y = self.elements(shape, axis, smaller=True)
            return case([x, indices], y, axis=axis)
        if op == "Concat":
            parts, axis, y = self.parts()
            return case(parts, y, axis=axis)
        if op == "Split":
            equal = self.random() < 0.4
            parts, axis, x = self.parts(equal)
            sizes = [part.shape[axis] for part in parts]
            if equal and opset >= 18:
                if sizes[0] and len(parts) > 1:
                    parts[-1] = np.delete(parts[-1], 0, axis)
                x = np.concatenate(parts, axis)
                return case([x], *parts, axis=axis, num_outputs=len(parts))
            if equal:
                return case([x], *parts, axis=axis, outputs=len(parts))
            if opset >= 13:
                return case([x, setting(sizes)], *parts, axis=axis)
            return case([x], *parts, axis=axis, split=sizes)
        if op == "Slice":
            steps = [1, 1, 2, -1, -2, HIGHEST, LOWEST] if opset >= 10 else [1]
            # With a negative step, ONNX Runtime misreads an end of HIGHEST.
            x, axes, (starts, ends, steps), y = self.cuts(
                steps, [LOWEST, HIGHEST - 1], True
            )
            if opset < 10:
                return case([x], y, starts=starts, ends=ends, axes=axes)
            return case([x, *map(setting, (starts, ends, axes, steps))], y)
        if op == "Expand":
            x, target, y = self.broadcast(keep=1)
            return case([x, setting(target)], y)
        if op == "Tile":
            x = self.array(self.extents())
            repeats = self.repeats(x.ndim)
            return case([x, setting(repeats)], np.tile(x, repeats))
        if op == "Pad":
            mode = self.choice(
                ["constant", "edge", "reflect", "wrap"][: 3 + (opset >= 19)]
            )
            x = self.array(self.extents(least=mode != "constant"))
            pads, value = self.pads(x.shape, mode, negative=True), self.array([])
            axes = self.some_axes(x.ndim) if opset >= 18 and self.randrange(2) else []
            for axis in set(range(x.ndim)) - {
                a % x.ndim for a in axes or range(x.ndim)
            }:
                pads[axis] = [0, 0]
            flat = [
                pads[axis][side] for side in (0, 1) for axis in axes or range(x.ndim)
            ]
            y = padded(x, pads, mode, value)
            if opset < 11:
                return case([x], y, mode=mode, pads=flat, value=float(value))
            more = [setting(axes)] if axes else []
            return case([x, setting(flat), value, *more], y, mode=mode)
        if op == "Shape":
            x = self.array(self.extents(0))
            bounds = (
                {"start": self.randint(-5, 2), "end": self.randint(-2, 5)}
                if opset >= 15
                else {}
            )
            extents = x.shape[bounds.get("start") : bounds.get("end")]
            return case([x], np.array(extents, "int64"), **bounds)
        has_mode = opset >= (11 if op == "DepthToSpace" else 28)
        options = {"mode": self.choice(["DCR", "CRD"])} if has_mode else {}
        x, block, y = self.image(op, options.get("mode") == "CRD", last=False)
        return case([x], y, blocksize=block, **options)

    def tflite(self, op: str) -> Case:
        op, name = op.upper().replace("_", ""), op
        zero_point = self.randrange(9) if self.dtype in ("int8", "uint8") else None

        def data(x: Array) -> Any:
            if zero_point is None:
                return x
            return TensorType(
                x.dtype, x.shape, scale=0.5, zero_point=zero_point, value=x
            )

        def ints(values: Any) -> Setting:
            return setting(values, "int32")

        def case(inputs: list[Any], *outputs: Array, **attributes: Any) -> Case:
            return Node("tflite", name, inputs, attributes), list(outputs)

        if op == "GATHER":
            x, indices, axis, batch, y = self.gather(batches=True, negative=False)
            if batch < indices.ndim and self.randrange(2):
                batch -= indices.ndim
            indices = indices.astype(self.choice(["int16", "int32", "int64"]))
            return case([data(x), indices], y, axis=axis, batch_dims=batch)
        if op == "CONCATENATION":
            parts, axis, y = self.parts()
            return case(list(map(data, parts)), y, axis=axis)
        if op == "PACK":
            parts, axis, y = self.slabs()
            return case(list(map(data, parts)), y, axis=axis, values_count=len(parts))
        if op == "UNPACK":
            parts, axis, x = self.slabs()
            return case([data(x)], *parts, axis=axis, num=len(parts))
        if op == "SPLIT":
            parts, axis, x = self.parts(equal=True)
            return case([ints(axis), data(x)], *parts, num_splits=len(parts))
        if op == "SPLITV":
            parts, axis, x = self.parts()
            sizes = ints(self.sizes(parts, axis))
            return case([data(x), sizes, ints(axis)], *parts, num_splits=len(parts))
        if op == "SLICE":
            x, begin, size, y = self.box()
            return case([data(x), ints(begin), ints(size)], y)
        if op == "STRIDEDSLICE" and self.randrange(6) == 0:
            x = self.array(self.extents(least=1))
            steps = self.choices([1, 2, -1], k=x.ndim)
            begin = [self.randrange(n) for n in x.shape]
            offsets = [
                self.randint(1, n - b) if step > 0 else -self.randint(0, b)
                for n, b, step in zip(x.shape, begin, steps, strict=True)
            ]
            index = [
                slice(b, b + n, s)
                for b, n, s in zip(begin, offsets, steps, strict=True)
            ]
            return case(
                [data(x), *map(ints, (begin, offsets, steps))],
                x[tuple(index)],
                offset=True,
            )
        if op == "STRIDEDSLICE":
            x, lists, masks, y = self.masked()
            return case([data(x), *map(ints, lists)], y, **masks)
        if op == "BROADCASTTO":
            x, target, y = self.broadcast()
            return case([data(x), ints(target)], y)
        if op == "TILE":
            x = self.array(self.extents())
            repeats = self.repeats(x.ndim)
            return case([data(x), ints(repeats)], np.tile(x, repeats))
        if op == "MIRRORPAD":
            code = self.randrange(2)
            mode = ["reflect", "symmetric"][code]
            x = self.array(self.extents(least=1))
            pads = self.pads(x.shape, mode)
            return case([data(x), ints(pads)], padded(x, pads, mode), mode=code)
        if op in ("PAD", "PADV2"):
            x = self.array(self.extents())
            pads = self.pads(x.shape, "constant")
            values = [self.array([1])] if op == "PADV2" else []
            y = padded(x, pads, "constant", values[0][0] if values else zero_point or 0)
            return case([data(x), ints(pads), *map(data, values)], y)
        if op == "SHAPE":
            x, code = self.array(self.extents(0)), self.choice([2, 4])
            y = np.array(x.shape, "int32" if code == 2 else "int64")
            return case([data(x)], y, out_type=code)
        x, block, y = self.image(op, crd=False, last=True)
        return case([data(x)], y, block_size=block)

    def paddle(self, op: str) -> Case:
        """PIR's forms. The saved programs have the older ones."""
        name, op = op, op.removeprefix("pd_op.")

        def case(inputs: list[Any], *outputs: Array, **attributes: Any) -> Case:
            return Node("paddle", name, inputs, attributes), list(outputs)

        if op in ("gather", "index_select"):
            x, indices, axis, _, y = self.gather(self.randint(op != "gather", 1))
            if indices.ndim and self.randrange(4) == 0:
                indices = indices[:, None]
            if op == "gather":
                return case([x, indices, setting([axis], "int32")], y)
            return case([x, indices], y, axis=axis)
        if op == "take_along_axis":
            shape = self.extents()
            axis = self.axis(len(shape))
            x, indices, y = self.elements(shape, axis, smaller=True)
            return case([x, indices], y, axis=axis)
        if op == "index_sample":
            x, indices, y = self.elements(self.extents(2)[:2], 1, False, False)
            return case([x, indices], y)
        if op == "concat":
            parts, axis, y = self.parts()
            return case([parts, setting([axis], "int32")], y)
        if op == "stack":
            parts, axis, y = self.slabs()
            return case([parts], y, axis=axis)
        if op in ("unstack", "unbind"):
            parts, axis, x = self.slabs()
            count = {"num" if op == "unstack" else "outputs": len(parts)}
            return case([x], *parts, axis=axis, **count)
        if op == "split":
            parts, axis, x = self.parts()
            return case([x, setting(self.sizes(parts, axis)), setting([axis])], *parts)
        if op == "split_with_num":
            parts, axis, x = self.parts(equal=True)
            return case([x, setting([axis])], *parts, num=len(parts))
        if op == "strided_slice":
            x, axes, lists, y = self.cuts([1, 2, -1, -2], [LOWEST, HIGHEST])
            return case([x, *map(setting, lists)], y, axes=axes)
        if op == "slice":
            x, axes, (starts, ends, _), y = self.cuts([1], [LOWEST, HIGHEST])
            inside = [a for a, s in zip(axes, starts, strict=True) if s >= -x.shape[a]]
            dropped = [
                a % x.ndim for a in inside if y.shape[a] == 1 and self.randrange(2)
            ]
            return case(
                [x, setting(starts), setting(ends)],
                y.squeeze(tuple(dropped)),
                axes=axes,
                infer_flags=[1] * len(axes),
                decrease_axis=dropped,
            )
        if op == "expand":
            x, target, y = self.broadcast(keep=-1)
            return case([x, setting(target)], y)
        if op == "expand_as":
            x, target, y = self.broadcast()
            return case([x, self.array(target)], y, target_shape=target)
        if op == "tile":
            x, repeats = self.array(self.extents(0)), self.repeats(self.randint(1, 4))
            return case([x, setting(repeats)], np.tile(x, repeats))
        if op == "pad":
            x, value = self.array(self.extents()), np.float32([self.randrange(9)])
            pads = self.pads(x.shape, "constant")
            y = padded(x, pads, "constant", value[0])
            return case([x, value], y, paddings=np.ravel(pads).tolist())
        if op in ("pad2d", "pad3d"):
            names = {
                "constant": "constant",
                "reflect": "reflect",
                "edge": "replicate",
                "wrap": "circular",
            }
            mode, last, count = self.choice(list(names)), self.randrange(2), int(op[3])
            x = self.array([2, *self.extents(4, least=1)[: count + 1]])
            pads = self.pads(x.shape[2 - last :][:count], mode)
            y = padded(x, [[0, 0]] * (2 - last) + pads + [[0, 0]] * last, mode, 1)
            flat = setting(pads if op == "pad2d" else pads[::-1]).ravel()
            letters = "DHW"[-count:]
            layout = f"N{letters}C" if last else f"NC{letters}"
            return case(
                [x, flat], y, mode=names[mode], pad_value=1.0, data_format=layout
            )
        if op in ("shape", "shape64"):
            x = self.array(self.extents(0))
            return case([x], np.array(x.shape, "int32" if op == "shape" else "int64"))
        layout = self.choice(["NCHW", "NHWC"])
        x, block, y = self.image(op, crd=True, last=layout == "NHWC")
        factor = "upscale_factor" if op == "pixel_shuffle" else "downscale_factor"
        return case([x], y, **{factor: block}, data_format=layout)

    def mindspore(self, op: str) -> Case:
        def case(inputs: list[Any], *outputs: Array, **attributes: Any) -> Case:
            return Node("mindspore", op, inputs, attributes), list(outputs)

        if op == "Gather":
            x, indices, axis, batch, y = self.gather(batches=True, negative=False)
            return case([x, indices, setting(axis)], y, batch_dims=batch)
        if op == "GatherD":
            shape = self.extents()
            axis = self.axis(len(shape))
            x, indices, y = self.elements(shape, axis, smaller=False)
            return case([x, setting(axis), indices], y)
        if op in ("Concat", "Stack"):
            parts, axis, y = self.parts() if op == "Concat" else self.slabs()
            return case([parts], y, axis=axis)
        if op == "Unstack":
            parts, axis, x = self.slabs()
            return case([x], *parts, axis=axis, num=len(parts))
        if op == "Split":
            parts, axis, x = self.parts(equal=True)
            return case([x], *parts, axis=axis, output_num=len(parts))
        if op == "SplitV":
            parts, axis, x = self.parts()
            sizes = self.sizes(parts, axis)
            return case(
                [x], *parts, size_splits=sizes, split_dim=axis, num_split=len(parts)
            )
        if op in ("Slice", "SliceFusion"):
            x, begin, size, y = self.box()
            if op == "Slice":
                return case([x, setting(begin), setting(size)], y)
            axes = self.sample(range(x.ndim), x.ndim)
            return case([x, setting(begin)[axes], setting(size)[axes]], y, axes=axes)
        if op == "StridedSlice" and self.randrange(4) == 0:
            x, axes, (begin, end, steps), y = self.cuts([1, 2, -1], as_onnx=True)
            return case([x, *map(setting, (begin, end, axes, steps))], y)
        if op == "StridedSlice":
            x, lists, masks, y = self.masked()
            return case([x, *map(setting, lists)], y, **masks)
        if op == "BroadcastTo":
            x, target, y = self.broadcast(keep=-1)
            return case([x], y, shape=tuple(target))
        if op == "Tile":
            x, repeats = self.array(self.extents(0)), self.repeats(self.randint(1, 4))
            return case([x, setting(repeats)], np.tile(x, repeats))
        if op == "TileFusion":
            x = self.array(self.extents())
            dims = self.sample(range(x.ndim), self.randint(1, x.ndim))
            every = np.ones(x.ndim, int)
            every[dims] = self.repeats(len(dims))
            return case([x, setting(every[dims])], np.tile(x, every), dims=dims)
        if op in ("Pad", "MirrorPad", "PadFusion"):
            code = self.choice({"Pad": [0], "MirrorPad": [1, 2]}.get(op, [0, 1, 2]))
            mode = ["constant", "reflect", "symmetric"][code]
            x = self.array(self.extents(least=code > 0))
            pads = self.pads(x.shape, mode)
            y = padded(x, pads, mode, op == "PadFusion")
            if op == "Pad":
                return case([x], y, paddings=tuple(map(tuple, pads)))
            if op == "MirrorPad":
                return case([x, setting(pads)], y, mode=mode.upper())
            return case([x, setting(pads)], y, padding_mode=code, constant_value=1.0)
        if op == "PadV3":
            mode = self.choice(["constant", "reflect", "edge", "wrap"])
            count, contiguous = self.randint(1, 2), self.random() < 0.5
            x, value = self.array(self.extents(4, least=1)[: count + 2]), self.array([])
            pads = self.pads(x.shape[2:], mode)
            y = padded(x, [[0, 0]] * 2 + pads, mode, value)
            flat = setting(pads[::-1]).ravel("C" if contiguous else "F")
            inputs = [x, flat, value][: 2 + (mode == "constant")]
            mode = mode.replace("wrap", "circular")
            return case(inputs, y, mode=mode, paddings_contiguous=contiguous)
        if op in ("Shape", "TensorShape"):
            x = self.array(self.extents(0))
            return case([x], np.array(x.shape, "int32" if op == "Shape" else "int64"))
        options: dict[str, Any] = {"format": self.randrange(2)}
        if op == "DepthToSpace":
            options["mode"] = self.choice(["DCR", "CRD"])
        x, block, y = self.image(op, options.get("mode") == "CRD", options["format"])
        return case([x], y, block_size=block, **options)


def cases(
    dialect: str, op: str, count: int, dtypes: Sequence[str] = DTYPES
) -> Iterator[Case]:
    print("AXIAL_TEST_SEED", SEED)
    maker = Maker(f"{SEED} {dialect} {op}")
    for _ in range(count * ROUNDS):
        maker.dtype = maker.choice(dtypes)
        yield getattr(maker, dialect)(op)


def hide(
    node: Node, shape_of: Callable[[Array], Any], settings: bool = False
) -> tuple[Node, list[Array]]:
    """The node with each tensor of data known only as `shape_of` it, and those arrays.

    `settings` hides the values of the other inputs too.
    """
    arrays = []

    def hidden(x: Any) -> Any:
        if isinstance(x, list):
            return [hidden(item) for item in x]
        if x is None or (isinstance(x, Setting) and not settings):
            return x
        if isinstance(x, TensorType):
            arrays.append(x.value)
            return replace(x, shape=shape_of(x.value), value=None)
        arrays.append(x)
        return TensorType(x.dtype, x.shape if isinstance(x, Setting) else shape_of(x))

    return replace(node, inputs=hidden(node.inputs)), arrays


def assert_identical(
    actual: Sequence[Array], want: Sequence[Array], context: Any = ""
) -> None:
    assert [(y.dtype, y.shape) for y in actual] == [(y.dtype, y.shape) for y in want], (
        context
    )
    assert [y.tobytes() for y in actual] == [y.tobytes() for y in want], context


def indexing_ops(*dialects: str) -> list[tuple[str, str]]:
    """Paddle's by PIR's names, and pad2d, which only the older programs have."""
    return [
        (dialect, op)
        for dialect in dialects or DIALECTS
        for op in axial.ops(dialect)
        if is_indexing_op(op)
        and (dialect != "paddle" or op.startswith(("pd_op.", "pad2d")))
    ]
