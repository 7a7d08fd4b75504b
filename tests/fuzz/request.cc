#include "axial/tests/fuzz/request.h"

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <numeric>
#include <utility>

#include "axial/tests/support/cases.h"
#include "axial/tests/support/values.h"

namespace axial::test {
namespace {

class Reader {
 public:
  Reader(const uint8_t* data, size_t size) : next_(data), end_(data + size) {}

  // 0 once the input has run out.
  int Byte() { return next_ == end_ ? 0 : *next_++; }
  bool Flag() { return Byte() % 2 == 1; }
  bool Rarely() { return Byte() >= 240; }

  // Within 8 of a power of two of either sign.
  int64_t Extreme() {
    const int power = Byte();
    const uint64_t near = (uint64_t{1} << power % 64) + Byte() % 16 - 8;
    return static_cast<int64_t>(power < 192 ? near : 0 - near);
  }

  int64_t Extent() {
    const int byte = Byte();
    if (byte < 128) return (byte + 2) % 10;
    if (byte < 208) return kExtents[byte % std::size(kExtents)];
    return byte < 240 ? byte * Byte() / 16 : Extreme();
  }

  Dims AnyShape() {
    const bool high = Rarely();
    Dims shape(Byte() % (high ? 36 : 6));
    for (int64_t& extent : shape) extent = high && !Rarely() ? 1 : Extent();
    return shape;
  }

  DType AnyDType() {
    const int byte = Byte();
    return static_cast<DType>(byte < 224 ? byte % 15 : Byte() % 64);
  }

  // Nested in some order, with some flipped, padded or replaced outright.
  std::optional<Dims> AnyStrides(const Dims& shape) {
    if (!Flag()) return std::nullopt;
    Dims strides(shape.size());
    uint64_t stride = 1;
    for (const int64_t axis : Order(shape.size())) {
      const int byte = Byte();
      stride += byte / 2 % 4 == 3 ? 1 : 0;
      strides[axis] = static_cast<int64_t>(byte % 2 == 0 ? stride : 0 - stride);
      if (byte >= 192) strides[axis] = byte < 240 ? byte - 200 : Extreme();
      stride *= std::max<int64_t>(shape[axis], 1);
    }
    return strides;
  }

  Dims Order(size_t count) {
    Dims order(count);
    std::iota(order.begin(), order.end(), 0);
    for (size_t i = 1; i < count; ++i)
      std::swap(order[i], order[Byte() % (i + 1)]);
    return order;
  }

  std::optional<Dims> AnyAxes(Op op, int64_t rank) {
    if (op > Op::kTranspose || Byte() % 8 == 7) return std::nullopt;
    Dims axes = Order(rank);
    if (IsReduction(op)) axes.resize(Byte() % (rank + 1));
    if (Rarely()) axes.resize(Byte() % 40);
    if (IsScan(op) || IsArg(op)) axes.resize(1);
    for (int64_t& axis : axes)
      axis = Rarely() ? Extreme() : axis - (Flag() ? rank : 0);
    return axes;
  }

 private:
  const uint8_t* next_;
  const uint8_t* end_;
};

// The element count, with extents of 0 taken as 1.
Real Volume(const Dims& shape) {
  Real volume = 1;
  for (const int64_t extent : shape) volume *= std::max<int64_t>(extent, 1);
  return volume;
}

bool IsValidShape(const Dims& shape) {
  return shape.size() <= 32 && Volume(shape) < 0x1p63L &&
         std::all_of(shape.begin(), shape.end(),
                     [](int64_t n) { return n >= 0; });
}

bool HasValidAxes(const Call& call, int64_t rank) {
  if (!call.axes) return true;
  Dims seen;
  for (const int64_t axis : *call.axes) {
    if (axis < -rank || axis >= rank) return false;
    if (std::count(seen.begin(), seen.end(), (axis + rank) % rank) > 0)
      return false;
    seen.push_back((axis + rank) % rank);
  }
  return call.op != Op::kTranspose || static_cast<int64_t>(seen.size()) == rank;
}

bool HasOutputShape(const Call& call, const Dims& input) {
  return IsValidShape(input) &&
         HasValidAxes(call, static_cast<int64_t>(input.size()));
}

bool IsSmall(const Description& tensor) {
  if (Volume(tensor.shape) > 20000) return false;
  if (!tensor.strides || Product(tensor.shape) == 0) return true;
  Real span = 0;
  for (size_t axis = 0; axis < tensor.shape.size(); ++axis) {
    span +=
        (tensor.shape[axis] - 1) * std::abs(Real{1} * (*tensor.strides)[axis]);
  }
  return span <= 100000;
}

bool OverlapsItself(const Description& tensor) {
  if (!tensor.strides) return false;
  Dims offsets = Offsets(tensor.shape, *tensor.strides);
  std::sort(offsets.begin(), offsets.end());
  return std::adjacent_find(offsets.begin(), offsets.end()) != offsets.end();
}

MutableTensorView NullView(const Description& tensor) {
  if (!tensor.strides) return {nullptr, tensor.dtype, tensor.shape};
  return {nullptr, tensor.dtype, tensor.shape, *tensor.strides};
}

}  // namespace

Request ReadRequest(const uint8_t* data, size_t size) {
  Reader reader(data, size);
  const auto op = static_cast<Op>(reader.Byte() % kOpCount);
  Request request = {Call(op), {}, {}, {}, 0};
  auto& [call, input, output, indices, seed] = request;
  seed = reader.Byte();
  call.exclusive = IsScan(op) && reader.Flag();
  call.reverse = IsScan(op) && reader.Flag();
  call.last = reader.Flag();
  call.keep_dims = reader.Flag();
  call.conjugate = op == Op::kTranspose && reader.Flag();

  input.dtype = reader.AnyDType();
  output.dtype = op == Op::kCast || reader.Byte() % 4 == 3
                     ? reader.AnyDType()
                     : call.OutputDType(input.dtype);
  call.output = output.dtype;
  indices.dtype = reader.Flag() ? DType::kInt32 : DType::kInt64;
  if (reader.Rarely()) indices.dtype = reader.AnyDType();
  if (HasIndices(op) && reader.Flag()) call.indices = indices.dtype;

  input.shape = reader.AnyShape();
  call.axes = reader.AnyAxes(op, static_cast<int64_t>(input.shape.size()));
  for (const int64_t axis : reader.Order(input.shape.size())) {
    call.new_shape.push_back(input.shape[axis]);
  }
  output.shape = HasOutputShape(call, input.shape) && !reader.Rarely()
                     ? call.OutputShape(input.shape)
                     : reader.AnyShape();
  call.new_shape = output.shape;
  indices.shape = reader.Rarely() ? reader.AnyShape() : output.shape;
  for (Description* tensor : {&input, &output, &indices}) {
    tensor->strides = reader.AnyStrides(tensor->shape);
  }
  return request;
}

Operands NullOperands(const Request& request) {
  return {NullView(request.input), NullView(request.output),
          NullView(request.indices)};
}

void Require(bool holds, const Request& request, const std::string& otherwise) {
  if (holds) return;
  std::cerr << ToString(request.call) << '\n';
  for (const Description* tensor :
       {&request.input, &request.output, &request.indices}) {
    if (tensor == &request.indices && !request.call.indices) break;
    std::cerr << "  " << NameOf(tensor->dtype) << ToString(tensor->shape)
              << " strides "
              << (tensor->strides ? ToString(*tensor->strides) : "dense")
              << '\n';
  }
  std::cerr << otherwise << '\n';
  std::abort();
}

std::optional<Trial> TrialOfAccepted(const Request& request) {
  const auto& [call, input, output, indices, seed] = request;
  const std::vector<DType> dtypes = EveryDType();
  const auto is_known = [&](DType dtype) {
    return IsFloat8(dtype) ||
           std::count(dtypes.begin(), dtypes.end(), dtype) == 1;
  };
  const auto is_real = [](DType dtype) {
    return IsFloat8(dtype) || FamilyOf(dtype) <= Family::kFloat;
  };
  const bool converts_float8 =
      call.op == Op::kCast && input.dtype != output.dtype &&
      (IsFloat8(input.dtype) || IsFloat8(output.dtype));
  Require(is_known(input.dtype) &&
              (converts_float8 ? is_real(input.dtype) && is_real(output.dtype)
                               : IsDefined(call.op, input.dtype, output.dtype)),
          request, "accepted these dtypes");
  Require(
      HasOutputShape(call, input.shape) && IsValidShape(output.shape) &&
          call.OutputShape(input.shape) == output.shape &&
          (!IsMove(call.op) || Product(input.shape) == Product(output.shape)) &&
          (!call.indices || indices.shape == output.shape),
      request, "accepted these shapes");
  if (!IsSmall(input) || !IsSmall(output) ||
      (call.indices && !IsSmall(indices))) {
    return std::nullopt;
  }
  Require(!OverlapsItself(output) && !(call.indices && OverlapsItself(indices)),
          request, "accepted an output that overlaps itself");
  Random random(seed);
  Trial trial(call, RandomInput(call, input.dtype, input.shape, random));
  trial.seed = seed;
  trial.input_layout.strides = input.strides;
  trial.output_layout.strides = output.strides;
  trial.indices_layout.strides = indices.strides;
  if (OverlapsItself(input)) ShareValues(trial);
  if (!converts_float8) return trial;
  // Without an oracle, this still shows that only the output is touched.
  const std::string error = RunOnce(trial).error;
  Require(error.empty(), request, error);
  return std::nullopt;
}

}  // namespace axial::test
