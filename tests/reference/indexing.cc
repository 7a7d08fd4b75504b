#include "axial/tests/reference/indexing.h"

#include <algorithm>
#include <cstring>

#include "absl/numeric/int128.h"

namespace axial::test {
namespace {

// Holds any sum or product of two int64s.
using Wide = absl::int128;

int64_t Wrap(int64_t i, size_t count) {
  return i < 0 ? i + static_cast<int64_t>(count) : i;
}

int64_t Flat(const Tensor& x, const Dims& at) {
  int64_t flat = 0;
  for (size_t i = 0; i < at.size(); ++i) flat = flat * x.shape()[i] + at[i];
  return flat;
}

const uint8_t* At(const Tensor& x, const Dims& at) {
  return x.data() + Flat(x, at) * BytesOf(x.dtype());
}

int64_t IndexAt(const Tensor& indices, const Dims& at, int64_t extent) {
  return Wrap(static_cast<int64_t>(indices.Bits(Flat(indices, at))), extent);
}

// Each element comes from `source(at)`, which may change `at`.
template <typename Source>
Tensor Make(DType dtype, const Dims& shape, const Source& source) {
  Tensor y(dtype, shape);
  const int bytes = BytesOf(dtype);
  Dims at(shape.size());
  Dims copy;
  for (int64_t i = 0, count = Product(shape); i < count; ++i) {
    std::memcpy(y.data() + i * bytes, source(copy = at), bytes);
    for (size_t axis = at.size(); axis-- > 0;) {
      if (++at[axis] < shape[axis]) break;
      at[axis] = 0;
    }
  }
  return y;
}

Tensor Gather(const IndexCall& call, const Tensor& x, const Tensor& indices) {
  const int64_t axis = Wrap(call.axis, x.shape().size());
  const int64_t batch = Wrap(call.batch_dims, indices.shape().size());
  const int64_t own = static_cast<int64_t>(indices.shape().size()) - batch;
  Dims shape = x.shape();
  shape.insert(shape.erase(shape.begin() + axis),
               indices.shape().begin() + batch, indices.shape().end());
  Dims which;
  return Make(x.dtype(), shape, [&](Dims& at) {
    which.assign(at.begin(), at.begin() + batch);
    which.insert(which.end(), at.begin() + axis, at.begin() + axis + own);
    at.insert(at.erase(at.begin() + axis, at.begin() + axis + own),
              IndexAt(indices, which, x.shape()[axis]));
    return At(x, at);
  });
}

Tensor GatherElements(const IndexCall& call, const Tensor& x,
                      const Tensor& indices) {
  const int64_t axis = Wrap(call.axis, x.shape().size());
  return Make(x.dtype(), indices.shape(), [&](Dims& at) {
    at[axis] = IndexAt(indices, at, x.shape()[axis]);
    return At(x, at);
  });
}

Tensor Concat(const IndexCall& call, const Tensors& xs) {
  Dims shape = xs[0].shape();
  const int64_t axis = Wrap(call.axis, shape.size());
  shape[axis] = 0;
  for (const Tensor& x : xs) shape[axis] += x.shape()[axis];
  return Make(xs[0].dtype(), shape, [&](Dims& at) {
    const Tensor* x = xs.data();
    for (; at[axis] >= x->shape()[axis]; ++x) at[axis] -= x->shape()[axis];
    return At(*x, at);
  });
}

Tensors Split(const IndexCall& call, const Tensor& x) {
  Dims shape = x.shape();
  const int64_t axis = Wrap(call.axis, shape.size());
  Tensors parts;
  int64_t start = 0;
  for (const int64_t size : call.first) {
    shape[axis] = size;
    parts.push_back(Make(x.dtype(), shape, [&](Dims& at) {
      at[axis] += start;
      return At(x, at);
    }));
    start += size;
  }
  return parts;
}

// Brings `i` into [low, high], one bounce or one turn at a time.
Wide Fold(Wide i, Wide low, Wide high, Border border) {
  while (i < low || i > high) {
    const Wide end = i < low ? low : high;
    const Wide inwards = i < low ? 1 : -1;
    if (border == Border::kEdge || low == high) return end;
    i = border == Border::kWrap      ? i + inwards * (high - low + 1)
        : border == Border::kReflect ? 2 * end - i
                                     : 2 * end - i - inwards;
  }
  return i;
}

Tensor Pad(const IndexCall& call, const Tensor& x) {
  Dims shape = x.shape();
  for (size_t i = 0; i < shape.size(); ++i)
    shape[i] =
        static_cast<int64_t>(Wide{shape[i]} + call.first[i] + call.second[i]);
  return Make(x.dtype(), shape, [&](Dims& at) -> const uint8_t* {
    for (size_t i = 0; i < at.size(); ++i) {
      const Wide place = Wide{at[i]} - call.first[i];
      const Wide low = std::max<Wide>(-Wide{call.first[i]}, 0);
      const Wide high = x.shape()[i] - 1 + std::min<Wide>(call.second[i], 0);
      if (call.border == Border::kConstant && (place < low || place > high))
        return call.value;
      at[i] = static_cast<int64_t>(Fold(place, low, high, call.border));
    }
    return At(x, at);
  });
}

// Tile and Expand, given the output's shape.
Tensor Repeat(const Tensor& x, const Dims& shape) {
  return Make(x.dtype(), shape, [&](Dims& at) {
    at.erase(at.begin(), at.end() - static_cast<int64_t>(x.shape().size()));
    for (size_t i = 0; i < at.size(); ++i) at[i] %= x.shape()[i];
    return At(x, at);
  });
}

Tensor Tile(const IndexCall& call, const Tensor& x) {
  Dims shape = x.shape();
  for (size_t i = 0; i < shape.size(); ++i) shape[i] *= call.first[i];
  return Repeat(x, shape);
}

Tensor Expand(const IndexCall& call, const Tensor& x) {
  Dims shape = call.first;
  while (shape.size() < x.shape().size()) shape.insert(shape.begin(), 1);
  const size_t added = shape.size() - x.shape().size();
  for (size_t i = 0; i < x.shape().size(); ++i) {
    if (x.shape()[i] != 1) shape[added + i] = x.shape()[i];
  }
  return Repeat(x, shape);
}

Tensor Blocks(const IndexCall& call, const Tensor& x) {
  const int c = call.channels_last ? 3 : 1;
  const int h = call.channels_last ? 1 : 2;
  const int w = h + 1;
  const int64_t b = call.block;
  const bool to_space = call.op == IndexOp::kDepthToSpace;
  Dims shape = x.shape();
  shape[c] = to_space ? shape[c] / (b * b) : shape[c] * b * b;
  for (const int i : {h, w}) shape[i] = to_space ? shape[i] * b : shape[i] / b;
  const int64_t colours = std::min(shape[c], x.shape()[c]);
  return Make(x.dtype(), shape, [&](Dims& at) {
    if (to_space) {
      const int64_t cell = at[h] % b * b + at[w] % b;
      at[c] = call.crd ? at[c] * b * b + cell : cell * colours + at[c];
      at[h] /= b;
      at[w] /= b;
    } else {
      const int64_t cell = call.crd ? at[c] % (b * b) : at[c] / colours;
      at[c] = call.crd ? at[c] / (b * b) : at[c] % colours;
      at[h] = at[h] * b + cell / b;
      at[w] = at[w] * b + cell % b;
    }
    return At(x, at);
  });
}

Tensor Slice(const IndexCall& call, const Tensor& x) {
  Dims shape = x.shape();
  Dims starts(shape.size(), 0);
  Dims steps(shape.size(), 1);
  for (size_t i = 0; i < call.axes.size(); ++i) {
    const int64_t axis = Wrap(call.axes[i], shape.size());
    const int64_t n = shape[axis];
    if (n == 0) continue;
    const int64_t step = steps[axis] = call.steps[i];
    const int64_t top = step > 0 ? n : n - 1;
    const int64_t end =
        std::clamp<int64_t>(Wrap(call.second[i], n), step > 0 ? 0 : -1, top);
    starts[axis] = std::clamp<int64_t>(Wrap(call.first[i], n), 0, top);
    shape[axis] = 0;
    for (Wide j = starts[axis]; step > 0 ? j < end : j > end; j += step)
      ++shape[axis];
  }
  return Make(x.dtype(), shape, [&](Dims& at) {
    for (size_t i = 0; i < at.size(); ++i) at[i] = starts[i] + at[i] * steps[i];
    return At(x, at);
  });
}

}  // namespace

std::string NameOf(IndexOp op) {
  constexpr const char* kNames[kIndexOps] = {
      "Gather",       "GatherElements", "Concat", "Split",  "Pad", "Tile",
      "DepthToSpace", "SpaceToDepth",   "Slice",  "Expand", "Copy"};
  return kNames[static_cast<int>(op)];
}

std::string ToString(const IndexCall& call) {
  return NameOf(call.op) + " with lists " + ToString(call.first) +
         ToString(call.second) + ToString(call.axes) + ToString(call.steps) +
         ", and axis, batch_dims, border, block, crd, channels_last " +
         ToString(Dims{call.axis, call.batch_dims,
                       static_cast<int>(call.border), call.block, call.crd,
                       call.channels_last});
}

Tensors IndexOracle(const IndexCall& call, const Tensors& inputs) {
  const Tensor& x = inputs[0];
  switch (call.op) {
    case IndexOp::kGather:
      return {Gather(call, x, inputs[1])};
    case IndexOp::kGatherElements:
      return {GatherElements(call, x, inputs[1])};
    case IndexOp::kConcat:
      return {Concat(call, inputs)};
    case IndexOp::kSplit:
      return Split(call, x);
    case IndexOp::kPad:
      return {Pad(call, x)};
    case IndexOp::kTile:
      return {Tile(call, x)};
    case IndexOp::kDepthToSpace:
    case IndexOp::kSpaceToDepth:
      return {Blocks(call, x)};
    case IndexOp::kSlice:
      return {Slice(call, x)};
    case IndexOp::kExpand:
      return {Expand(call, x)};
    default:
      return {x};
  }
}

}  // namespace axial::test
