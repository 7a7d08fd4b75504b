#include "axial/tests/support/cases.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "axial/tests/support/values.h"

namespace axial::test {
namespace {

// One of kExtents that is at most `most`, or 1.
int64_t ExtentUpTo(int64_t most, Random& random) {
  const int64_t choices =
      std::upper_bound(std::begin(kExtents), std::end(kExtents), most) -
      std::begin(kExtents);
  return kExtents[random.Below(std::max<int64_t>(choices, 1))];
}

}  // namespace

std::vector<Op> EveryOp() {
  std::vector<Op> ops(kOpCount);
  for (int i = 0; i < kOpCount; ++i) ops[i] = static_cast<Op>(i);
  return ops;
}

std::vector<DType> EveryDType() {
  std::vector<DType> dtypes;
  for (int i = 0; i <= static_cast<int>(DType::kComplex128); ++i) {
    dtypes.push_back(static_cast<DType>(i));
  }
  for (int size = 1; size <= 16; ++size) dtypes.push_back(OpaqueDType(size));
  return dtypes;
}

bool Signature::IsUsual() const {
  return output == Call(op).OutputDType(input);
}

std::vector<Signature> SignaturesOf(Op op) {
  std::vector<Signature> signatures;
  const std::vector<DType> dtypes = EveryDType();
  for (const DType input : dtypes) {
    for (const DType output : dtypes) {
      if (IsDefined(op, input, output))
        signatures.push_back({op, input, output});
    }
  }
  return signatures;
}

std::vector<Signature> SignaturesFor(DType input) {
  std::vector<Signature> signatures;
  for (const Op op : EveryOp()) {
    const DType output = Call(op).OutputDType(input);
    if (IsDefined(op, input, output)) signatures.push_back({op, input, output});
  }
  return signatures;
}

Cases::Cases(const Signature& signature, uint64_t seed, int stream)
    : signature_(signature),
      seed_(seed),
      random_(seed << 32 | static_cast<uint64_t>(stream) << 24 |
              static_cast<uint64_t>(signature.op) << 16 |
              static_cast<uint64_t>(signature.input) << 8 |
              static_cast<uint64_t>(signature.output)) {}

Geometry Cases::Around(Role role, int64_t extent) {
  constexpr int64_t kUsualElements = 1200;
  const int featured = static_cast<int>(role);
  Dims shape = {1, 1, 1};
  shape[featured] = extent;
  int64_t room = std::max<int64_t>(kUsualElements / extent, 3);
  if (role != Role::kAxis) {
    shape[1] = std::max<int64_t>(ExtentUpTo(room, random_), 2);
    room /= shape[1];
  }
  // Half of the time the rest is 1, as it is in the commonest shapes.
  for (const int axis : {2, 0}) {
    if (axis == featured || random_.OneIn(2)) continue;
    shape[axis] = ExtentUpTo(room, random_);
    room /= shape[axis];
  }
  if (signature_.op == Op::kTranspose && random_.OneIn(2)) return Over(shape);
  return AlongMiddle(signature_.op, shape);
}

Geometry Cases::Over(const Dims& shape) {
  const Op op = signature_.op;
  const auto rank = static_cast<int64_t>(shape.size());
  const bool one_axis = IsScan(op) || IsArg(op);
  if (op > Op::kTranspose || random_.OneIn(6) || (one_axis && rank == 0)) {
    return {shape, std::nullopt};
  }
  Dims axes = random_.Order(rank);
  if (op != Op::kTranspose)
    axes.resize(one_axis ? 1 : random_.Between(0, rank));
  for (int64_t& axis : axes) axis -= random_.OneIn(3) ? rank : 0;
  return {shape, axes};
}

Dims Cases::AnyShape(int rank, int64_t most) {
  Dims shape(rank);
  int left = rank;
  for (const int64_t axis : random_.Order(rank)) {
    // Leave room for the axes to come to be more than 1.
    --left;
    const int64_t share = rank > 6 ? 3 : most >> left;
    shape[axis] = ExtentUpTo(std::min(share, most), random_);
    most /= shape[axis];
  }
  return shape;
}

Dims Cases::Refactor(const Dims& shape) {
  Dims result(random_.Between(Product(shape) == 1 ? 0 : 1, 4), 1);
  for (int64_t extent : shape) {
    for (const int64_t prime : {2, 2, 3, 5}) {
      if (extent == 0 || extent % prime != 0) continue;
      extent /= prime;
      result[random_.Below(static_cast<int64_t>(result.size()))] *= prime;
    }
    if (extent != 1) {
      result[random_.Below(static_cast<int64_t>(result.size()))] *= extent;
    }
  }
  return result;
}

Call Cases::AnyCall(const Geometry& geometry) {
  const Op op = signature_.op;
  Call call(op);
  call.axes = geometry.axes;
  call.output = signature_.output;
  call.exclusive = IsScan(op) && random_.OneIn(2);
  call.reverse = IsScan(op) && random_.OneIn(2);
  call.keep_dims = (IsReduction(op) || IsArg(op)) && random_.OneIn(2);
  call.last = (HasIndices(op) || IsArg(op)) && random_.OneIn(2);
  call.conjugate = op == Op::kTranspose &&
                   FamilyOf(signature_.input) != Family::kOpaque &&
                   random_.OneIn(2);
  if (HasIndices(op) && random_.OneIn(2)) {
    call.indices = random_.OneIn(2) ? DType::kInt32 : DType::kInt64;
  }
  if (op == Op::kReshapeCopy) call.new_shape = Refactor(geometry.shape);
  return call;
}

Trial Cases::Make(const Geometry& geometry, LayoutKind input,
                  LayoutKind output) {
  const Call call = AnyCall(geometry);
  const Dims output_shape = call.OutputShape(geometry.shape);
  Trial trial(call, {});
  trial.seed = seed_;
  trial.input_layout = MakeLayout(input, geometry.shape, random_);
  trial.output_layout = MakeLayout(output, output_shape, random_);
  trial.indices_layout = MakeLayout(output, output_shape, random_);
  trial.input = RandomInput(call, signature_.input, geometry.shape, random_);
  if (input == LayoutKind::kBroadcast) ShareValues(trial);
  return trial;
}

LayoutKind Cases::AnyLayout(int kinds) {
  return random_.OneIn(4) ? LayoutKind::kDense
                          : static_cast<LayoutKind>(random_.Below(kinds));
}

Trial Cases::Any(int64_t most) {
  const int rank = static_cast<int>(random_.Between(1, 5));
  const Geometry geometry = Over(AnyShape(rank, most));
  const LayoutKind input = AnyLayout(kInputLayoutKinds);
  return Make(geometry, input, AnyLayout(kOutputLayoutKinds));
}

void ShareValues(Trial& trial) {
  Tensor& input = trial.input;
  if (IsProduct(trial.call.op) &&
      FamilyOf(trial.call.OutputDType(input.dtype())) == Family::kFloat) {
    // Any other factor, repeated, would leave the range.
    for (int64_t i = 0; i < input.size(); ++i)
      input.Set(i, input.Get(i) < 0 ? -1 : 1);
  }
  PlacedTensor placed(input.dtype(), input.shape(), trial.input_layout,
                      Edge::kFront, 0);
  placed.Write(input);
  input = placed.Read();
}

std::vector<Dims> SplittingShapes() {
  return {{1, 300007, 1}, {1, 100003, 3}, {1, 4, 75011},
          {75011, 4, 1},  {1, 601, 517},  {7, 2099, 21}};
}

Geometry AlongMiddle(Op op, const Dims& shape) {
  if (op == Op::kTranspose) {
    return {shape, shape[2] == 1 ? Dims{1, 0, 2} : Dims{0, 2, 1}};
  }
  if (IsMove(op)) return {shape, std::nullopt};
  return {shape, Dims{1}};
}

}  // namespace axial::test
