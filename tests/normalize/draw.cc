// Seeded trials, which are the same on every platform.
#include <algorithm>
#include <cmath>
#include <cstdint>

#include "axial/tests/normalize/trials.h"

namespace axial::test {
namespace {

// Roughly normal values, times 2^exponent, around `mean` times that.
Tensor Bell(DType dtype, const Dims& shape, Random& random, int exponent = 0,
            double mean = 0) {
  Tensor tensor(dtype, shape);
  for (int64_t i = 0; i < tensor.size(); ++i) {
    const uint64_t bits = random.Bits();
    const double sum = static_cast<double>(
        (bits & 0xFFFFF) + (bits >> 20 & 0xFFFFF) + (bits >> 44));
    tensor.Set(i, std::ldexp(sum / 0x80001 - 3 + mean, exponent));
  }
  return tensor;
}

Tensor DrawInput(Normalization op, DType dtype, const Dims& shape,
                 Random& random) {
  if (FamilyOf(dtype) != Family::kFloat)
    return Bell(dtype, shape, random, 4 * BytesOf(dtype), 1);
  const int range = dtype == DType::kFloat16   ? 11
                    : dtype == DType::kFloat64 ? 1010
                                               : 120;
  int exponent = static_cast<int>(random.Between(-2, 5));
  double mean = 0;
  const int64_t kind = random.Below(8);
  if (kind == 0) exponent = static_cast<int>(random.Between(-range, range));
  if (kind == 1)
    mean = std::ldexp(
        1.1, static_cast<int>(random.Below(2 * BytesOf(dtype) + 1) * 2));
  Tensor tensor = Bell(dtype, shape, random, exponent, mean);
  if (tensor.size() == 0) return tensor;
  // Constant but for one element, which may be the first.
  if (kind == 2) {
    const Real odd = tensor.Get(tensor.size() - 1);
    tensor = Tensor(dtype, shape, {random.OneIn(3) ? 0 : tensor.Get(0)});
    tensor.Set(random.OneIn(2) ? 0 : random.Below(tensor.size()), odd);
  }
  if (kind == 3) {
    const Real special =
        random.Pick(std::vector<Real>{NAN, INFINITY, -INFINITY, 1000});
    tensor.Set(random.Below(tensor.size()), special);
  }
  if (kind == 4 && IsSoftmax(op)) {
    for (int64_t i = random.Below(tensor.size()); i >= 0; --i)
      tensor.Set(i, -INFINITY);
  }
  return tensor;
}

// Often just the axes of a line, as in a model.
Dims DrawBroadcastShape(const NormalizeCall& call, Random& random) {
  Dims shape = call.input.shape();
  const int64_t kind = random.Below(4);
  for (int64_t axis = 0; axis < static_cast<int64_t>(shape.size()); ++axis) {
    const bool along = std::count(call.axes.begin(), call.axes.end(), axis) > 0;
    if (kind == 0 ? random.OneIn(2) : kind > 1 && !along) shape[axis] = 1;
  }
  while (!shape.empty() && shape[0] == 1 && random.OneIn(2))
    shape.erase(shape.begin());
  return shape;
}

void DrawSoftmaxOptions(NormalizeCall& call, Random& random) {
  if (random.OneIn(3))
    call.number = random.Pick(std::vector<double>{0.125, 0.3, -1.7});
  if (!random.OneIn(3)) return;
  const DType dtype =
      random.OneIn(2) ? DType::kBool : random.Pick(kFloatDTypes);
  const Dims shape = DrawBroadcastShape(call, random);
  Tensor& mask = call.addend.emplace(Bell(dtype, shape, random));
  for (int64_t i = 0; i < mask.size(); ++i) {
    if (random.OneIn(4)) mask.Set(i, dtype == DType::kBool ? 0 : -INFINITY);
  }
}

void DrawNormOptions(NormalizeCall& call, Random& random) {
  call.number = random.Pick(std::vector<double>{1e-5, 0, 1e-12, 3.5});
  const bool grouped = call.op == Normalization::kGroup;
  const int64_t channels = grouped ? call.input.shape()[call.axes[0]] : 0;
  if (channels > 0) {
    call.groups = random.OneIn(4)
                      ? channels
                      : random.Between(1, std::min<int64_t>(channels, 8));
    while (channels % call.groups != 0) --call.groups;
  }
  for (std::optional<Tensor>* parameter : {&call.scale, &call.bias}) {
    if (random.OneIn(3)) continue;
    const DType dtype =
        random.OneIn(4) ? random.Pick(kFloatDTypes) : call.input.dtype();
    const Dims shape = grouped ? Dims{random.OneIn(4) ? call.groups : channels}
                               : DrawBroadcastShape(call, random);
    *parameter = Bell(dtype, shape, random);
  }
  if (!random.OneIn(3)) return;
  const Dims shape =
      random.OneIn(3) ? DrawBroadcastShape(call, random) : call.input.shape();
  call.addend = Bell(call.input.dtype(), shape, random);
}

}  // namespace

NormalizeTrial DrawNormalize(Normalization op, DType dtype, const Dims& shape,
                             const Dims& axes, Random& random) {
  NormalizeTrial trial = {{op, DrawInput(op, dtype, shape, random), axes}};
  NormalizeCall& call = trial.call;
  if (FamilyOf(dtype) != Family::kFloat || random.OneIn(5))
    call.output = random.Pick(kFloatDTypes);
  if (IsSoftmax(op)) DrawSoftmaxOptions(call, random);
  if (IsNorm(op)) DrawNormOptions(call, random);
  if (IsVariance(op)) call.number = random.Pick(std::vector<double>{0, 1, 1.5});
  if (random.OneIn(3))
    trial.other_layout =
        static_cast<LayoutKind>(random.Below(kOutputLayoutKinds));
  trial.in_place = random.OneIn(3);
  trial.stores_sum = random.OneIn(2);
  trial.stores_statistics = random.OneIn(2);
  trial.seed = random.Bits();
  return trial;
}

NormalizeTrial DrawAnyNormalize(int64_t elements, Random& random) {
  const auto op = static_cast<Normalization>(random.Below(kNormalizations));
  const bool grouped = op == Normalization::kGroup;
  Dims shape(random.Between(grouped ? 2 : 0, 5)), axes;
  const auto rank = static_cast<int64_t>(shape.size());
  for (const int64_t axis : random.Order(rank)) {
    const int64_t most =
        random.OneIn(2) ? elements
                        : std::min<int64_t>(elements, 1 << random.Below(8));
    shape[axis] = random.OneIn(60) ? 0 : random.Between(1, most);
    elements /= std::max<int64_t>(shape[axis], 1);
    if (random.OneIn(2)) axes.push_back(axis);
  }
  if (grouped) axes = {random.OneIn(2) ? 1 : rank - 1};
  DType dtype = random.OneIn(2) ? DType::kFloat32 : random.Pick(kFloatDTypes);
  if (IsVariance(op) && random.OneIn(3))
    dtype = random.Pick(std::vector<DType>{DType::kBool, DType::kUInt8,
                                           DType::kInt16, DType::kInt32,
                                           DType::kUInt64});
  NormalizeTrial trial = DrawNormalize(op, dtype, shape, axes, random);
  if (random.OneIn(2))
    trial.input_layout =
        static_cast<LayoutKind>(random.Below(kInputLayoutKinds));
  return trial;
}

}  // namespace axial::test
