// The indexing ops with wild arguments. A call is either refused by name or, if
// it is small, gives the oracle's result.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "axial/ops/shape/concat.h"
#include "axial/ops/shape/depth_to_space.h"
#include "axial/ops/shape/expand.h"
#include "axial/ops/shape/gather.h"
#include "axial/ops/shape/pad.h"
#include "axial/ops/shape/slice.h"
#include "axial/ops/shape/tile.h"
#include "axial/tests/support/indexing.h"
#include "axial/tests/support/values.h"

namespace axial::test {
namespace {

constexpr int64_t kMostElements = 4000;

// Reads the fuzzer's bytes, and zeros after them.
class Bytes {
 public:
  Bytes(const uint8_t* data, size_t size) : next_(data), end_(data + size) {}

  int Below(int count) { return next_ < end_ ? *next_++ % count : 0; }
  // Mostly small, sometimes negative, and sometimes at a limit.
  int64_t Number() {
    constexpr int64_t kLimits[] = {
        INT64_MAX, INT64_MIN, INT64_MAX / 2,    -INT64_MAX,
        INT32_MAX, INT32_MIN, int64_t{1} << 32, int64_t{1} << 57};
    const int byte = Below(256);
    if (byte < 200) return (byte + 1) % 5;
    if (byte < 224) return -(byte % 6);
    return byte < 248 ? Below(140) : kLimits[byte % 8];
  }
  // Usually of `size`.
  Dims List(size_t size) {
    Dims list(Below(32) == 31 ? Below(35) : size);
    for (int64_t& entry : list) entry = Number();
    return list;
  }

 private:
  const uint8_t* next_;
  const uint8_t* end_;
};

Dims ToDims(const Shape& shape) { return {shape.begin(), shape.end()}; }

// Also of an empty shape, which the oracle may still walk along one axis.
bool IsSmall(const Shape& shape) {
  int64_t count = 1;
  for (const int64_t extent : shape) {
    count *= std::clamp<int64_t>(extent, 1, kMostElements + 1);
    if (count > kMostElements) return false;
  }
  return true;
}

// The other inputs' shapes, and the lists, tend to suit the first input.
std::vector<Dims> ReadCall(Bytes& bytes, IndexCall& call) {
  call.op = static_cast<IndexOp>(bytes.Below(kIndexOps));
  const bool is_image =
      call.op == IndexOp::kDepthToSpace || call.op == IndexOp::kSpaceToDepth;
  std::vector<Dims> shapes = {
      bytes.List(is_image ? 4 : (bytes.Below(5) + 1) % 5)};
  const auto rank = static_cast<int>(shapes[0].size());
  const int axis = bytes.Below(std::max(rank, 1));
  call.axis = bytes.Below(8) == 7 ? bytes.Number() : axis;
  const size_t length = call.op == IndexOp::kSplit ? 1 + bytes.Below(11) : rank;
  call.first = bytes.List(length);
  if (call.op == IndexOp::kGather) {
    call.batch_dims = bytes.Below(4) == 3 ? bytes.Number() : 0;
    shapes.push_back(bytes.List(bytes.Below(4)));
  } else if (call.op == IndexOp::kGatherElements ||
             call.op == IndexOp::kConcat) {
    for (int more = call.op == IndexOp::kConcat ? bytes.Below(11) : 1; more > 0;
         --more) {
      shapes.push_back(bytes.Below(16) == 15 ? bytes.List(rank) : shapes[0]);
      if (axis < static_cast<int>(shapes.back().size()))
        shapes.back()[axis] = bytes.Number();
    }
  } else if (call.op == IndexOp::kSplit) {
    if (call.first.empty()) call.first = {0};
    uint64_t total = bytes.Below(16) == 15;
    for (const int64_t size : call.first) total += size;
    if (rank > 0) shapes[0][axis] = static_cast<int64_t>(total);
  }
  call.second = bytes.List(length);
  call.border = static_cast<Border>(bytes.Below(6));
  for (size_t i = 0; i < call.first.size(); ++i) {
    call.axes.push_back(bytes.Below(16) == 15 ? bytes.Number()
                                              : static_cast<int64_t>(i));
    call.steps.push_back(bytes.Number());
  }
  call.block = bytes.Number();
  call.crd = bytes.Below(2) == 1;
  call.channels_last = bytes.Below(2) == 1;
  return shapes;
}

Result<Shape> Infer(const IndexCall& c, const std::vector<Shape>& shapes) {
  const Shape& x = shapes[0];
  const Shape first(c.first);
  const Shape second(c.second);
  const Channels channels =
      c.channels_last ? Channels::kLast : Channels::kFirst;
  switch (c.op) {
    case IndexOp::kGather:
      return InferGatherShape(x, shapes[1], c.axis, c.batch_dims);
    case IndexOp::kGatherElements:
      return InferGatherElementsShape(x, shapes[1], c.axis);
    case IndexOp::kConcat:
      return InferConcatShape(shapes, c.axis);
    case IndexOp::kPad:
      return InferPadShape(x, first, second, static_cast<PadMode>(c.border));
    case IndexOp::kTile:
      return InferTileShape(x, first);
    case IndexOp::kDepthToSpace:
      return InferDepthToSpaceShape(x, c.block, channels);
    case IndexOp::kSpaceToDepth:
      return InferSpaceToDepthShape(x, c.block, channels);
    case IndexOp::kSlice:
      return InferSliceShape(x, first, second, c.axes, c.steps);
    case IndexOp::kExpand:
      return InferExpandShape(x, first);
    default:
      return x;
  }
}

void Require(bool holds, const IndexCall& call, std::string_view what) {
  if (holds) return;
  std::fprintf(stderr, "%s\n%s\n", ToString(call).c_str(),
               std::string(what).c_str());
  std::abort();
}

bool Gathers(const IndexCall& call) {
  return call.op <= IndexOp::kGatherElements;
}

// Plans for tensors that have no memory, and sometimes wild strides.
Status PlanOnly(const IndexCall& call, const std::vector<Shape>& shapes,
                const Shape& output, DType dtype, Bytes& bytes) {
  const auto view = [&](DType type, const Shape& shape) {
    return bytes.Below(8) == 7 ? MutableTensorView(nullptr, type, shape,
                                                   bytes.List(shape.size()))
                               : MutableTensorView(nullptr, type, shape);
  };
  std::vector<TensorView> inputs;
  inputs.reserve(shapes.size());
  for (const Shape& shape : shapes)
    inputs.emplace_back(
        view(Gathers(call) && !inputs.empty() ? DType::kInt64 : dtype, shape));
  std::vector<MutableTensorView> outputs;
  if (call.op != IndexOp::kSplit) outputs.push_back(view(dtype, output));
  for (size_t i = 0; call.op == IndexOp::kSplit && i < call.first.size(); ++i) {
    Shape part = output;
    const auto rank = static_cast<int>(part.size());
    if (internal::InRange(call.axis, rank))
      part[internal::WrapAxis(call.axis, rank)] = call.first[i];
    outputs.push_back(view(dtype, part));
  }
  return IndexOperands(call, inputs, outputs).MakePlan().status();
}

// One index is made wild. If that is out of range, the call must write nothing.
void TryWildIndex(IndexTrial trial, int64_t extent, const Shape& output,
                  Bytes& bytes) {
  Tensor& indices = trial.inputs[1];
  if (indices.size() == 0) return;
  const int64_t place = bytes.Below(256) * int64_t{31} % indices.size();
  indices.SetBits(place, bytes.Number());
  const auto index = static_cast<int64_t>(indices.Bits(place));
  trial.input_layout = std::min(trial.input_layout, LayoutKind::kMixed);
  const PlacedIndexTrial placed(
      trial, {Tensor(trial.inputs[0].dtype(), ToDims(output))}, Edge::kBack);
  const Tensor before = placed.ReadOutputs()[0];
  const Status status = placed.operands().RunInOneCall();
  Require(status.ok() == (index >= -extent && index < extent), trial.call,
          "misjudged the index " + std::to_string(index));
  Require(status.ok() || placed.ReadOutputs()[0].bytes() == before.bytes(),
          trial.call, "wrote before refusing");
}

void Fuzz(Bytes bytes) {
  const DType dtype = OpaqueDType(1 << bytes.Below(5) | (bytes.Below(8) == 7));
  IndexTrial trial;
  IndexCall& call = trial.call;
  std::vector<Shape> shapes;
  for (const Dims& shape : ReadCall(bytes, call)) shapes.emplace_back(shape);
  const Result<Shape> output = Infer(call, shapes);
  const Status planned = PlanOnly(call, shapes, *output, dtype, bytes);
  if (!planned.ok()) {
    // A view is run as a Copy.
    const std::string_view text = planned.message();
    Require(text.rfind(NameOf(call.op) + ": ", 0) == 0 ||
                (call.op >= IndexOp::kSlice && text.rfind("Copy: ", 0) == 0),
            call, text);
    return;
  }
  Require(output.ok(), call, output.status().message());
  if (!IsSmall(*output) || !std::all_of(shapes.begin(), shapes.end(), IsSmall))
    return;
  trial.input_layout = static_cast<LayoutKind>(bytes.Below(kInputLayoutKinds));
  trial.output_layout =
      static_cast<LayoutKind>(bytes.Below(kOutputLayoutKinds));
  trial.seed = bytes.Below(256);
  Random random(trial.seed);
  for (const Shape& shape : shapes)
    trial.inputs.push_back(RandomBits(dtype, ToDims(shape), random));
  if (Gathers(call)) {
    const int64_t extent =
        shapes[0][internal::WrapAxis(call.axis, shapes[0].rank())];
    trial.inputs[1] =
        RandomIndices(bytes.Below(2) == 1 ? DType::kInt32 : DType::kInt64,
                      ToDims(shapes[1]), std::max<int64_t>(extent, 1), random);
    TryWildIndex(trial, extent, *output, bytes);
    if (extent == 0 && trial.inputs[1].size() > 0) return;
  }
  const std::string error = Check(trial).error;
  Require(error.empty(), call, error);
}

}  // namespace
}  // namespace axial::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  axial::test::Fuzz({data, size});
  return 0;
}
