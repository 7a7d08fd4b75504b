#include "axial/tests/support/indexing.h"

#include <algorithm>
#include <utility>

#include "axial/ops/concat.h"
#include "axial/ops/copy.h"
#include "axial/ops/depth_to_space.h"
#include "axial/ops/expand.h"
#include "axial/ops/gather.h"
#include "axial/ops/pad.h"
#include "axial/ops/slice.h"
#include "axial/ops/split.h"
#include "axial/ops/tile.h"
#include "axial/tests/support/crash_note.h"
#include "axial/tests/support/settings.h"
#include "axial/tests/support/values.h"

namespace axial::test {
namespace {

PadOptions PadOptionsOf(const IndexCall& call) {
  return {static_cast<PadMode>(call.border), call.value};
}

BlockOptions BlockOptionsOf(const IndexCall& call) {
  return {call.crd ? DepthOrder::kCrd : DepthOrder::kDcr,
          call.channels_last ? Channels::kLast : Channels::kFirst};
}

std::string FirstError(const Tensors& expected, const Tensors& actual) {
  for (size_t i = 0; i < expected.size(); ++i) {
    const std::vector<uint8_t>& want = expected[i].bytes();
    if (want == actual[i].bytes()) continue;
    const auto place =
        std::mismatch(want.begin(), want.end(), actual[i].bytes().begin())
            .first -
        want.begin();
    return "tensor " + std::to_string(i) + " is wrong at element " +
           std::to_string(place / BytesOf(expected[i].dtype()));
  }
  return "";
}

int64_t AnyExtent(Random& random) {
  constexpr int64_t kExtents[] = {1, 1,  2,  2,  3,  3,  4,  5,   7,  8,
                                  9, 16, 17, 31, 33, 64, 70, 130, 300};
  return random.OneIn(40) ? 0 : random.Pick(kExtents);
}

Dims AnyShape(int64_t rank, int64_t elements, Random& random) {
  Dims shape(rank);
  for (const int64_t axis : random.Order(rank)) {
    shape[axis] = std::min(AnyExtent(random), std::max<int64_t>(elements, 1));
    elements /= std::max<int64_t>(shape[axis], 1);
  }
  return shape;
}

// `i`, or the negative number that stands for it.
int64_t FromEitherEnd(int64_t i, int64_t count, Random& random) {
  return i < count && random.OneIn(2) ? i - count : i;
}

void AddIndices(IndexCall& call, Dims& shape, Tensors& inputs, Random& random) {
  const auto rank = static_cast<int64_t>(shape.size());
  const int64_t axis = (call.axis + rank) % rank;
  shape[axis] = std::max<int64_t>(shape[axis], 1);
  Dims own = shape;
  if (call.op == IndexOp::kGather) {
    const int64_t batch = random.OneIn(2) ? 0 : random.Between(0, axis);
    const int64_t more = random.Below(std::min<int64_t>(4, 34 - rank));
    own.resize(batch);
    for (const int64_t extent : AnyShape(more, 2 * shape[axis] + 20, random))
      own.push_back(extent);
    call.batch_dims = FromEitherEnd(batch, batch + more, random);
  } else {
    for (int64_t& extent : own) extent -= extent > 1 && random.OneIn(3);
    own[axis] = std::min(AnyExtent(random), 3 * shape[axis]);
  }
  const DType dtype = random.OneIn(2) ? DType::kInt32 : DType::kInt64;
  inputs.push_back(RandomIndices(dtype, own, shape[axis], random));
}

void AddPads(IndexCall& call, const Dims& shape, Random& random) {
  call.border = static_cast<Border>(random.Below(5));
  int64_t padded_axes = 0;
  for (const int64_t n : shape) {
    const bool constant = call.border == Border::kConstant;
    const bool pads =
        (constant || n > 0) && !random.OneIn(3) && ++padded_axes < 5;
    int64_t spare = constant ? n : n - 1;
    for (Dims* side : {&call.first, &call.second}) {
      int64_t pad = pads ? random.Below(4) : 0;
      if (pads && random.OneIn(8)) pad = random.Below(2 * n + 3);
      if (pads && random.OneIn(6)) pad = -random.Between(0, spare);
      spare += std::min<int64_t>(pad, 0);
      side->push_back(pad);
    }
  }
}

void AddSlices(IndexCall& call, const Dims& shape, Random& random) {
  const auto rank = static_cast<int64_t>(shape.size());
  for (const int64_t axis : random.Order(rank)) {
    if (random.OneIn(2)) continue;
    const int64_t n = shape[axis];
    const int64_t step = random.Pick(
        Dims{1, 1, 1, 2, 2, 3, 4, 5, -1, -1, -2, INT64_MAX, INT64_MIN});
    const auto bound = [&](bool low) {
      if (random.OneIn(3)) return random.Between(-n - 2, n + 2);
      return low ? INT64_MIN : INT64_MAX;
    };
    call.axes.push_back(FromEitherEnd(axis, rank, random));
    call.steps.push_back(step);
    call.first.push_back(bound(step > 0));
    call.second.push_back(bound(step < 0));
  }
}

// Mostly small counts, whose product stays modest.
Dims AnyCounts(size_t size, Random& random) {
  return AnyShape(static_cast<int64_t>(size), random.OneIn(4) ? 40 : 6, random);
}

}  // namespace

IndexOperands::IndexOperands(const IndexCall& call,
                             std::vector<TensorView> inputs,
                             std::vector<MutableTensorView> outputs)
    : call_(call), inputs_(std::move(inputs)), outputs_(std::move(outputs)) {
  if (call.op == IndexOp::kSlice || call.op == IndexOp::kExpand) {
    const Result<TensorView> view =
        call.op == IndexOp::kSlice
            ? Slice(inputs_[0], call.first, call.second, call.axes, call.steps)
            : Expand(inputs_[0], call.first);
    refusal_ = view.status();
    inputs_[0] = *view;
  }
  for (const TensorView& input : inputs_) sources_.push_back(input.data());
  for (const MutableTensorView& output : outputs_)
    targets_.push_back(output.data());
  if (call.op == IndexOp::kConcat) list_.assign(inputs_.begin(), inputs_.end());
  if (call.op == IndexOp::kSplit)
    list_.assign(outputs_.begin(), outputs_.end());
  storage_.resize(PlanStorage::SizeFor(list_.size()) / sizeof(int64_t));
}

Result<Plan> IndexOperands::MakePlan() {
  AXIAL_RETURN_IF_ERROR(refusal_);
  const IndexCall& c = call_;
  const TensorSpec& x = inputs_[0];
  const TensorSpec& y = outputs_[0];
  const PlanStorage storage = {storage_.data(),
                               storage_.size() * sizeof(int64_t)};
  switch (c.op) {
    case IndexOp::kGather:
      return PlanGather(x, inputs_[1], c.axis, y, {c.batch_dims});
    case IndexOp::kGatherElements:
      return PlanGatherElements(x, inputs_[1], c.axis, y);
    case IndexOp::kConcat:
      return PlanConcat(list_, c.axis, y, storage);
    case IndexOp::kSplit:
      return PlanSplit(x, c.axis, list_, storage);
    case IndexOp::kPad:
      return PlanPad(x, c.first, c.second, y, PadOptionsOf(c));
    case IndexOp::kTile:
      return PlanTile(x, c.first, y);
    case IndexOp::kDepthToSpace:
      return PlanDepthToSpace(x, c.block, y, BlockOptionsOf(c));
    case IndexOp::kSpaceToDepth:
      return PlanSpaceToDepth(x, c.block, y, BlockOptionsOf(c));
    default:
      return PlanCopy(x, y);
  }
}

Status IndexOperands::Run(const Plan& plan, const Context& context) const {
  return plan.RunWith(sources_, targets_, context);
}

Status IndexOperands::RunInOneCall(const Context& context) const {
  AXIAL_RETURN_IF_ERROR(refusal_);
  const IndexCall& c = call_;
  const TensorView& x = inputs_[0];
  const MutableTensorView& y = outputs_[0];
  switch (c.op) {
    case IndexOp::kGather:
      return Gather(x, inputs_[1], c.axis, y, {c.batch_dims}, context);
    case IndexOp::kGatherElements:
      return GatherElements(x, inputs_[1], c.axis, y, context);
    case IndexOp::kConcat:
      return Concat(inputs_, c.axis, y, context);
    case IndexOp::kSplit:
      return Split(x, c.axis, outputs_, context);
    case IndexOp::kPad:
      return Pad(x, c.first, c.second, y, PadOptionsOf(c), context);
    case IndexOp::kTile:
      return Tile(x, c.first, y, context);
    case IndexOp::kDepthToSpace:
      return DepthToSpace(x, c.block, y, BlockOptionsOf(c), context);
    case IndexOp::kSpaceToDepth:
      return SpaceToDepth(x, c.block, y, BlockOptionsOf(c), context);
    default:
      return Copy(x, y, context);
  }
}

std::string ToString(const IndexTrial& trial) {
  std::string text = ToString(trial.call) + "\n  of";
  for (const Tensor& input : trial.inputs)
    text += " " + NameOf(input.dtype()) + ToString(input.shape());
  return text + "\n  in layouts " +
         ToString(Dims{static_cast<int>(trial.input_layout),
                       static_cast<int>(trial.output_layout)}) +
         " from " + std::to_string(trial.seed) + ", seed " +
         std::to_string(Seed());
}

PlacedIndexTrial::PlacedIndexTrial(const IndexTrial& trial,
                                   const Tensors& expected, Edge edge)
    : call_(trial.call) {
  Random random(trial.seed);
  for (const Tensor& x : trial.inputs) {
    inputs_.emplace_back(x.dtype(), x.shape(),
                         MakeLayout(trial.input_layout, x.shape(), random),
                         edge, Filler(edge));
    inputs_.back().Write(x);
  }
  for (const Tensor& y : expected) {
    outputs_.emplace_back(y.dtype(), y.shape(),
                          MakeLayout(trial.output_layout, y.shape(), random),
                          edge, Filler(edge) ^ 0x11);
  }
}

IndexOperands PlacedIndexTrial::operands() const {
  std::vector<TensorView> inputs(inputs_.size());
  std::vector<MutableTensorView> outputs(outputs_.size());
  const auto view = [](const PlacedTensor& tensor) { return tensor.view(); };
  std::transform(inputs_.begin(), inputs_.end(), inputs.begin(), view);
  std::transform(outputs_.begin(), outputs_.end(), outputs.begin(), view);
  return {call_, inputs, outputs};
}

Tensors PlacedIndexTrial::ReadInputs() const {
  Tensors tensors;
  for (const PlacedTensor& input : inputs_) tensors.push_back(input.Read());
  return tensors;
}

Tensors PlacedIndexTrial::ReadOutputs() const {
  Tensors tensors;
  for (const PlacedTensor& output : outputs_) tensors.push_back(output.Read());
  return tensors;
}

bool PlacedIndexTrial::EraseAndCheckGaps() {
  const auto check = [](PlacedTensor& tensor) {
    return tensor.EraseAndCheckGaps();
  };
  return std::all_of(inputs_.begin(), inputs_.end(), check) &&
         std::all_of(outputs_.begin(), outputs_.end(), check);
}

IndexOutcome Check(const IndexTrial& trial) {
  const Tensors inputs = PlacedIndexTrial(trial, {}, Edge::kBack).ReadInputs();
  IndexOutcome outcome = {"", IndexOracle(trial.call, inputs), ""};
  const std::string description = ToString(trial);
  int64_t runs = 0;
  for (const Setting& setting : SettingsFor(inputs[0].size())) {
    const Adoption adoption(setting, trial.seed);
    const bool in_one_call = ++runs % 3 == 2;
    const std::string run = description + "\n  " + ToString(setting) +
                            (in_one_call ? ", in one call\n  " : "\n  ");
    const CrashNote note(run);
    PlacedIndexTrial placed(trial, outcome.outputs, setting.edge);
    IndexOperands operands = placed.operands();
    const Result<Plan> plan = operands.MakePlan();
    if (runs == 1 && plan.ok())
      outcome.strategy = internal::OutlineOf(*plan).strategy;
    std::string error =
        RunWithScratch(plan, setting.edge, adoption.parallel(),
                       [&](const Plan& made, const Context& context) {
                         return in_one_call ? operands.RunInOneCall(context)
                                            : operands.Run(made, context);
                       });
    if (error.empty())
      error = FirstError(outcome.outputs, placed.ReadOutputs());
    if (error.empty() && !FirstError(inputs, placed.ReadInputs()).empty())
      error = "an input changed";
    if (error.empty() && !placed.EraseAndCheckGaps())
      error = "a gap in or beside a tensor changed";
    if (!error.empty()) return {run + error, {}, outcome.strategy};
  }
  return outcome;
}

Tensor RandomIndices(DType dtype, const Dims& shape, int64_t extent,
                     Random& random) {
  Tensor indices(dtype, shape);
  for (int64_t i = 0; i < indices.size(); ++i)
    indices.SetBits(i, random.Between(-extent, extent - 1));
  return indices;
}

IndexTrial AnyIndexTrial(IndexOp op, int64_t elements, Random& random) {
  constexpr DType kDTypes[] = {
      DType::kUInt8,      DType::kBool,      DType::kFloat16,
      DType::kInt16,      DType::kFloat32,   DType::kInt32,
      DType::kFloat64,    DType::kComplex64, DType::kComplex128,
      DType::kFloat8E5M2, OpaqueDType(3),    OpaqueDType(4),
      OpaqueDType(12)};
  const DType dtype = random.Pick(kDTypes);
  const bool has_axis = op <= IndexOp::kSplit;
  const bool is_image =
      op == IndexOp::kDepthToSpace || op == IndexOp::kSpaceToDepth;
  int64_t rank =
      random.OneIn(15) ? random.Between(5, 32) : random.Between(has_axis, 4);
  if (is_image) rank = 4;
  Dims shape = AnyShape(rank, elements, random);
  IndexTrial trial = {{op}, {Tensor()}};
  IndexCall& call = trial.call;
  const int64_t axis = has_axis ? random.Below(rank) : 0;
  call.axis = FromEitherEnd(axis, rank, random);
  if (op == IndexOp::kGather || op == IndexOp::kGatherElements) {
    AddIndices(call, shape, trial.inputs, random);
  } else if (has_axis) {
    const int64_t most = shape[axis];
    Dims part = shape;
    for (int64_t i = random.OneIn(6) ? random.Below(20) : random.Below(4);
         i > 0; --i) {
      part[axis] = random.OneIn(3) ? most : random.Between(0, most + 1);
      if (op == IndexOp::kConcat)
        trial.inputs.push_back(RandomBits(dtype, part, random));
      if (op == IndexOp::kSplit) call.first.push_back(part[axis]);
    }
    for (const int64_t size : call.first) shape[axis] += size;
    if (op == IndexOp::kSplit) call.first.push_back(most);
  } else if (is_image) {
    call.block = random.Between(1, 4);
    call.crd = random.OneIn(2);
    call.channels_last = random.OneIn(2);
    const int depth = call.channels_last ? 3 : 1;
    for (int i = 1; i < 4; ++i) {
      if (op == IndexOp::kDepthToSpace && i == depth)
        shape[i] *= call.block * call.block;
      if (op == IndexOp::kSpaceToDepth && i != depth) shape[i] *= call.block;
    }
  } else if (op == IndexOp::kPad) {
    AddPads(call, shape, random);
  } else if (op == IndexOp::kSlice) {
    AddSlices(call, shape, random);
  } else if (op == IndexOp::kTile) {
    call.first = AnyCounts(rank, random);
  } else if (op == IndexOp::kExpand) {
    call.first =
        AnyCounts(random.Below(std::min<int64_t>(rank + 3, 33)), random);
    for (size_t back = 1; back <= std::min(shape.size(), call.first.size());
         ++back) {
      const int64_t extent = shape[shape.size() - back];
      if (extent != 1)
        call.first[call.first.size() - back] = random.OneIn(2) ? 1 : extent;
    }
  }
  trial.inputs[0] = RandomBits(dtype, shape, random);
  if (random.OneIn(2))
    trial.input_layout =
        static_cast<LayoutKind>(random.Below(kInputLayoutKinds));
  if (random.OneIn(3))
    trial.output_layout =
        static_cast<LayoutKind>(random.Below(kOutputLayoutKinds));
  trial.seed = random.Bits();
  return trial;
}

}  // namespace axial::test
