"""Seeded tensors and arguments for the indexing ops, with NumPy's results."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np
from nodes import Node

Array = np.ndarray
Case = tuple[Node, list[Array]]
DTYPES = ("float32", "float32", "float64", "int32", "int64", "uint8", "int16", "bool")
LOWEST, HIGHEST = -(2**63), 2**63 - 1


class Setting(np.ndarray):
    """An input whose values decide the output's shape."""


def setting(values: Any, dtype: str = "int64") -> Setting:
    return np.array(values, dtype).view(Setting)


def padded(x: Array, pads: Sequence[Sequence[int]], mode: str, value: Any = 0) -> Array:
    """Negative pads remove elements first."""
    kept = [
        slice(max(-before, 0), n + min(after, 0))
        for n, (before, after) in zip(x.shape, pads, strict=True)
    ]
    widths = np.maximum(np.array(pads, int).reshape(-1, 2), 0)
    options: dict[str, Any] = {"constant_values": value} if mode == "constant" else {}
    return np.pad(x[tuple(kept)], widths, mode, **options) if x.ndim else x


def to_space(x: Array, block: int, crd: bool) -> Array:
    n, c, h, w = x.shape
    c //= block**2
    if crd:
        six = x.reshape(n, c, block, block, h, w).transpose(0, 1, 4, 2, 5, 3)
    else:
        six = x.reshape(n, block, block, c, h, w).transpose(0, 3, 4, 1, 5, 2)
    return six.reshape(n, c, h * block, w * block)


class Draws(random.Random):
    """Each method makes the tensors and the results of one kind of op."""

    dtype = "float32"

    def extents(self, least_rank: int = 1, least: int = 0) -> list[int]:
        rank = self.randint(least_rank, 4)
        return [
            max(n, int(least))
            for n in self.choices(range(6), [1, 6, 8, 8, 4, 4], k=rank)
        ]

    def array(self, shape: Sequence[int]) -> Array:
        count = int(np.prod(shape))
        values = self.choices(range(2 if self.dtype == "bool" else 100), k=count)
        return np.array(values, self.dtype).reshape(shape)

    def axis(self, rank: int) -> int:
        return self.randrange(-rank, rank)

    def some_axes(self, rank: int) -> list[int]:
        chosen = self.sample(range(rank), self.randint(1, rank))
        return [axis - self.choice([0, rank]) for axis in chosen]

    def indices(self, shape: Sequence[int], extent: int, negative: bool) -> Array:
        values = self.choices(range(-extent * negative, extent), k=int(np.prod(shape)))
        return np.array(values, self.choice(["int32", "int64"])).reshape(shape)

    def gather(
        self, rank: int | None = None, batches: bool = False, negative: bool = True
    ) -> tuple[Array, Array, int, int, Array]:
        shape = self.extents()
        axis = self.axis(len(shape))
        shape[axis] += shape[axis] == 0
        along = axis % len(shape)
        batch = self.randint(0, along) if batches else 0
        own = self.extents(0)[:2] if rank is None else self.extents(rank)[:rank]
        x = self.array(shape)
        indices = self.indices(shape[:batch] + own, shape[axis], negative)
        y = np.empty(shape[:along] + own + shape[along + 1 :], x.dtype)
        for place in np.ndindex(*shape[:batch]):
            y[place] = x[place].take(indices[place], along - batch)
        return x, indices, axis, batch, y

    def elements(
        self, shape: list[int], axis: int, smaller: bool, negative: bool = True
    ) -> tuple[Array, Array, Array]:
        shape[axis] += shape[axis] == 0
        taken = [self.randint(min(n, 1), n) if smaller else n for n in shape]
        x = self.array(shape)
        corner = [slice(n) for n in taken]
        corner[axis], taken[axis] = slice(None), self.randint(0, 6)
        indices = self.indices(taken, shape[axis], negative)
        return x, indices, np.take_along_axis(x[tuple(corner)], indices, axis)

    def parts(self, equal: bool = False) -> tuple[list[Array], int, Array]:
        shape = self.extents()
        axis = self.axis(len(shape))
        parts = []
        for _ in range(self.choice([1, 2, 2, 3, 4, 20])):
            shape[axis] = shape[axis] if equal else self.randrange(4)
            parts.append(self.array(shape))
        return parts, axis, np.concatenate(parts, axis)

    def slabs(self) -> tuple[list[Array], int, Array]:
        shape = self.extents(0)[:3]
        axis = self.axis(len(shape) + 1)
        slabs = [self.array(shape) for _ in range(self.randint(1, 4))]
        return slabs, axis, np.stack(slabs, axis)

    def sizes(self, parts: list[Array], axis: int) -> list[int]:
        sizes = [part.shape[axis] for part in parts]
        if self.randrange(2):
            sizes[self.randrange(len(sizes))] = -1
        return sizes

    def cut(self, steps: Sequence[int], ends: Sequence[int]) -> slice:
        start, end = self.choices([*range(-7, 7), *ends], k=2)
        step = self.choice(steps)
        if self.randrange(3):  # Most random slices are empty.
            start, end = self.choice([0, 1, -4]), self.choice([3, -1, 9])
            start, end = (start, end) if step > 0 else (end, start)
        return slice(start, end, step)

    def cuts(
        self, steps: Sequence[int], ends: Sequence[int] = (), as_onnx: bool = False
    ) -> tuple[Array, list[int], list[list[int]], Array]:
        x = self.array(self.extents())
        axes = self.some_axes(x.ndim)
        cuts = [self.cut(steps, ends) for _ in axes]
        index = [slice(None)] * x.ndim
        for axis, cut in zip(axes, cuts, strict=True):
            start = max(cut.start, -x.shape[axis]) if as_onnx else cut.start
            index[axis] = slice(start, cut.stop, cut.step)
        lists = [[getattr(c, f) for c in cuts] for f in ("start", "stop", "step")]
        return x, axes, lists, x[tuple(index)]

    def box(self) -> tuple[Array, list[int], list[int], Array]:
        x = self.array(self.extents())
        begin = [self.randint(0, n // 2) for n in x.shape]
        size = [self.randint(-1, n - b) for n, b in zip(x.shape, begin, strict=True)]
        index = [
            slice(b, b + n if n >= 0 else None)
            for b, n in zip(begin, size, strict=True)
        ]
        return x, begin, size, x[tuple(index)]

    def masked(self) -> tuple[Array, list[list[int]], dict[str, int], Array]:
        x = self.array(self.extents())
        index: list[Any] = [
            self.randrange(-n, n)
            if n and self.random() < 0.25
            else self.cut([1, 1, 2, -1, -2], [-(2**31), 2**31 - 1])
            for n in x.shape
        ]
        if self.randrange(3) == 0:
            first = self.randrange(x.ndim)
            index[first : self.randint(first + 1, x.ndim)] = [...]
        else:
            del index[self.randint(1, x.ndim) :]
        if self.randrange(3) == 0:
            index.insert(self.randint(0, len(index)), None)
        names = ("begin", "end", "ellipsis", "new_axis", "shrink_axis")
        masks = dict.fromkeys(names, 0)
        entries = []
        for i, item in enumerate(index):
            if isinstance(item, slice):
                entries.append((item.start, item.stop, item.step))
                open_start, open_end = self.random() < 0.3, self.random() < 0.3
                masks["begin"] |= open_start << i
                masks["end"] |= open_end << i
                index[i] = slice(
                    None if open_start else item.start,
                    None if open_end else item.stop,
                    item.step,
                )
            elif isinstance(item, int):
                entries.append((item, item + 1, 1))
                masks["shrink_axis"] |= 1 << i
            else:
                entries.append((0, 0, 1))
                masks["new_axis" if item is None else "ellipsis"] |= 1 << i
        lists = [list(column) for column in zip(*entries, strict=True)]
        options = {f"{name}_mask": mask for name, mask in masks.items()}
        return x, lists, options, np.asarray(x[tuple(index)])

    def broadcast(self, keep: int | None = None) -> tuple[Array, list[int], Array]:
        shape = self.extents()
        own = shape[self.randint(0, len(shape)) :]
        x = self.array([self.choice([1, n]) for n in own])
        target = list(shape)
        for axis in range(-x.ndim, 0):
            if keep and x.shape[axis] == shape[axis] and self.randrange(2):
                target[axis] = keep
        return x, target, np.broadcast_to(x, shape)

    def repeats(self, count: int) -> list[int]:
        return self.choices(range(4), [1, 8, 6, 4], k=count)

    def pads(
        self, shape: Sequence[int], mode: str, negative: bool = False
    ) -> list[list[int]]:
        """No wider than the frameworks take."""
        pads = []
        for n in shape:
            cropped = (
                self.randint(0, n - 1) if negative and n and self.random() < 0.3 else 0
            )
            most = {"constant": 3, "edge": 3 * (n > 0), "reflect": n - cropped - 1}
            pair = [self.randint(0, max(most.get(mode, n - cropped), 0)) for _ in "ab"]
            if cropped:
                pair[self.randrange(2)] = -cropped
            pads.append(pair)
        return pads

    def image(self, op: str, crd: bool, last: bool) -> tuple[Array, int, Array]:
        block = self.randint(2, 3)
        n, c, h, w = self.extents(4)
        images = [self.array([n, min(c, 2) * block**2, h, w])]
        images.append(to_space(images[0], block, crd))
        if last:
            images = [image.transpose(0, 2, 3, 1) for image in images]
        if op.replace("_", "").lower() in ("spacetodepth", "pixelunshuffle"):
            images.reverse()
        return images[0], block, images[1]
