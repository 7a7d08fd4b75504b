// The C API. It accepts the calls that the C++ API does, with the same results,
// and survives damage to the fields that only DLTensor and C have.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <vector>

#include "axial/c_api.h"
#include "axial/tests/fuzz/request.h"

namespace axial::test {
namespace {

DLDataType ToDlPack(DType dtype) {
  // In the order of Family.
  constexpr uint8_t kCodes[] = {kDLBool,  kDLInt,     kDLUInt,
                                kDLFloat, kDLComplex, kDLOpaqueHandle};
  if (SizeOf(dtype) == 0) return {kDLInt, 4, 1};
  if (IsFloat8(dtype)) {
    const int nth =
        static_cast<int>(dtype) - static_cast<int>(DType::kFloat8E4M3FN);
    return {static_cast<uint8_t>(10 + nth), 8, 1};
  }
  return {dtype == DType::kBFloat16 ? uint8_t{kDLBfloat}
                                    : kCodes[static_cast<int>(FamilyOf(dtype))],
          static_cast<uint8_t>(SizeOf(dtype) * 8), 1};
}

DLTensor ToDlPack(Description& tensor) {
  return {nullptr,
          {kDLCPU, 0},
          static_cast<int32_t>(tensor.shape.size()),
          ToDlPack(tensor.dtype),
          tensor.shape.data(),
          tensor.strides ? tensor.strides->data() : nullptr,
          0};
}

int KindOf(Op op) {
  const Op first = IsScan(op)  ? Op::kCumSum
                   : IsArg(op) ? Op::kArgMax
                               : Op::kSum;
  return static_cast<int>(op) - static_cast<int>(first);
}

axial_flags FlagsOf(const Call& call) {
  const bool has_ties = IsScan(call.op) || IsArg(call.op);
  const bool reduces = IsReduction(call.op) || IsArg(call.op);
  return (call.axes ? 0 : AXIAL_ALL_AXES) |
         (call.keep_dims && reduces ? AXIAL_KEEP_DIMS : 0) |
         (call.exclusive ? AXIAL_EXCLUSIVE : 0) |
         (call.reverse ? AXIAL_REVERSE : 0) |
         (call.last && has_ties ? AXIAL_LAST : 0) |
         (call.conjugate ? AXIAL_CONJUGATE : 0);
}

// A request as C arguments, which borrow from it.
struct Arguments {
  explicit Arguments(Request& request)
      : op(request.call.op),
        kind(KindOf(op)),
        flags(FlagsOf(request.call)),
        axes(request.call.axes ? request.call.axes->data() : nullptr),
        count(request.call.axes ? request.call.axes->size() : 0),
        axis(count > 0 ? axes[0] : 0),
        x(ToDlPack(request.input)),
        y(ToDlPack(request.output)),
        indices(ToDlPack(request.indices)),
        at(request.call.indices ? &indices : nullptr) {}
  Arguments(const Arguments&) = delete;
  Arguments& operator=(const Arguments&) = delete;

  axial_status Infer(axial_tensor* out, axial_error* e) const {
    if (IsScan(op)) return axial_infer_scan(kind, &x, axis, flags, out, e);
    if (IsArg(op)) return axial_infer_arg(kind, &x, axis, flags, out, e);
    if (IsMove(op))
      return axial_infer_transpose(&x, axes, count, flags, out, e);
    return axial_infer_reduce(kind, &x, axes, count, flags, out, e);
  }

  axial_status Plan(axial_plan* p, axial_error* e) const {
    const size_t n = axial_plan_size();
    if (IsScan(op))
      return axial_plan_scan(kind, &x, axis, flags, &y, at, p, n, e);
    if (IsArg(op)) return axial_plan_arg(kind, &x, axis, flags, &y, p, n, e);
    if (op == Op::kCast) return axial_plan_cast(&x, &y, p, n, e);
    if (op == Op::kReshapeCopy) return axial_plan_reshape_copy(&x, &y, p, n, e);
    if (IsMove(op))
      return axial_plan_transpose(&x, axes, count, flags, &y, p, n, e);
    return axial_plan_reduce(kind, &x, axes, count, flags, &y, p, n, e);
  }

  axial_status RunOnce(const axial_context* c, axial_error* e) const {
    if (IsScan(op)) return axial_scan(kind, &x, axis, flags, &y, at, c, e);
    if (IsArg(op)) return axial_arg(kind, &x, axis, flags, &y, c, e);
    if (op == Op::kCast) return axial_cast(&x, &y, c, e);
    if (op == Op::kReshapeCopy) return axial_reshape_copy(&x, &y, c, e);
    if (IsMove(op)) return axial_transpose(&x, axes, count, flags, &y, c, e);
    return axial_reduce(kind, &x, axes, count, flags, &y, c, e);
  }

  Op op;
  int kind;
  axial_flags flags;
  const int64_t* axes;
  size_t count;
  int64_t axis;
  DLTensor x;
  DLTensor y;
  DLTensor indices;
  const DLTensor* at;
};

class PlanMemory {
 public:
  axial_plan* get() { return reinterpret_cast<axial_plan*>(words_.data()); }

 private:
  Dims words_ = Dims(axial_plan_size() / sizeof(int64_t));
};

// Whether `call(axial_error*)` succeeds. Aborts if it fails without a reason.
template <typename Function>
bool Succeeds(const Request& request, const Function& call) {
  axial_error error;
  std::memset(error.message, '?', sizeof(error.message));
  if (call(&error) == AXIAL_OK) return true;
  const std::string text(error.message, sizeof(error.message));
  Require(
      text.find('\0') != std::string::npos && text.find(": ") < text.find('\0'),
      request, "gave no reason: " + text);
  return false;
}

Dims ShapeOf(const axial_tensor& tensor) {
  return {tensor.dl.shape, tensor.dl.shape + tensor.dl.ndim};
}

void CheckViews(const Request& request, const Arguments& a) {
  const Dims& shape = request.output.shape;
  axial_tensor v;
  const auto check = [&](const auto& call) {
    if (!Succeeds(request, call)) return;
    const Dims& input = request.input.shape;
    Require(Product(ShapeOf(v)) ==
                Product({input.begin(), input.begin() + a.x.ndim}),
            request, "a view has the shape " + ToString(ShapeOf(v)));
  };
  check([&](auto* e) { return axial_unsqueeze(&a.x, a.axes, a.count, &v, e); });
  check([&](auto* e) {
    return axial_squeeze(&a.x, a.axes, a.count, a.flags & AXIAL_ALL_AXES, &v,
                         e);
  });
  check([&](auto* e) {
    return axial_reshape(&a.x, shape.data(), shape.size(), &v, e);
  });
  check([&](auto* e) { return axial_reshape(&a.x, a.axes, a.count, &v, e); });
  check([&](auto* e) { return axial_flatten(&a.x, a.axis, &v, e); });
}

void RunBackward(void* /*user_data*/, int64_t count, axial_task task,
                 void* closure) {
  while (count-- > 0) task(closure, count, static_cast<int>(count % 3));
}

void CheckResults(const Request& request, const Trial& trial, Arguments& a,
                  const axial_plan* plan) {
  const Outcome want = RunOnce(trial);
  Require(want.error.empty(), request, want.error);
  const size_t size = axial_plan_scratch_size(plan, 3);
  std::vector<char> memory(size + AXIAL_SCRATCH_ALIGNMENT);
  const auto address = reinterpret_cast<uintptr_t>(memory.data());
  const axial_context lent = {sizeof(axial_context),
                              RunBackward,
                              nullptr,
                              3,
                              &memory[-address % AXIAL_SCRATCH_ALIGNMENT],
                              size};
  for (const bool planned : {false, true}) {
    PlacedTrial placed(trial, Edge::kFront);
    a.x.data = const_cast<void*>(placed.operands().input.data());
    a.y.data = placed.operands().output.data();
    a.indices.data = placed.operands().indices.data();
    axial_error error = {};
    const axial_status status =
        planned
            ? axial_run(plan, a.x.data, a.y.data, a.indices.data, &lent, &error)
            : a.RunOnce(nullptr, &error);
    Require(status == AXIAL_OK, request, error.message);
    const Outputs got = placed.Read();
    Require(got.values == want.outputs.values &&
                got.indices == want.outputs.indices,
            request, "differs from the C++ API's result");
    const std::string damage = placed.EraseAndFindDamage();
    Require(damage.empty(), request, damage);
  }
}

void CheckAgainstCpp(Request& request) {
  Arguments a(request);
  CheckViews(request, a);
  PlanMemory plan;
  const bool accepted =
      Succeeds(request, [&](auto* e) { return a.Plan(plan.get(), e); });
  Require(accepted == MakePlan(request.call, NullOperands(request)).ok(),
          request, "only one of the C and C++ APIs accepts this");
  if (!accepted) return;
  if (a.op <= Op::kTranspose) {
    axial_tensor inferred;
    Require(a.Infer(&inferred, nullptr) == AXIAL_OK &&
                ShapeOf(inferred) == request.output.shape,
            request, "inference and planning disagree");
  }
  if (const std::optional<Trial> trial = TrialOfAccepted(request)) {
    CheckResults(request, *trial, a, plan.get());
  }
}

// No list is made to seem longer than it is, unless beyond the limit on rank.
void Damage(Arguments& a, uint8_t where, uint8_t value) {
  DLTensor* const tensors[] = {&a.x, &a.y, &a.indices};
  DLTensor& tensor = *tensors[where / 11 % 3];
  const auto number =
      static_cast<int32_t>(static_cast<uint32_t>(value) << (where / 64 * 8));
  switch (where % 11) {
    case 0:
      a.kind = number;
      break;
    case 1:
      a.flags = number;
      break;
    case 2:
      a.axes = nullptr;
      break;
    case 3:
      a.count =
          value < 128 ? std::min<size_t>(a.count, value) : SIZE_MAX - value;
      break;
    case 4:
      tensor.device.device_type = static_cast<DLDeviceType>(number);
      break;
    case 5:
      tensor.ndim =
          number > AXIAL_MAX_RANK ? number : std::min(number, tensor.ndim);
      break;
    case 6:
      tensor.dtype.code = value;
      break;
    case 7:
      tensor.dtype.bits = value;
      break;
    case 8:
      tensor.dtype.lanes = number;
      break;
    case 9:
      tensor.shape = nullptr;
      break;
    default:
      tensor.byte_offset = uint64_t{value} << (where % 64);
  }
}

void CheckDamaged(Request& request, uint8_t where, uint8_t value) {
  Arguments a(request);
  Damage(a, where, value);
  CheckViews(request, a);
  axial_tensor inferred;
  PlanMemory plan;
  Succeeds(request, [&](auto* e) { return a.Infer(&inferred, e); });
  const bool planned =
      Succeeds(request, [&](auto* e) { return a.Plan(plan.get(), e); });
  if (!planned) {
    Require(!Succeeds(request, [&](auto* e) { return a.RunOnce(nullptr, e); }),
            request, "ran a call that cannot be planned");
  }
  Succeeds(request, [&](auto* e) {
    return axial_run(plan.get(), nullptr, nullptr, nullptr, nullptr, e);
  });
}

}  // namespace
}  // namespace axial::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size < 2) return 0;
  axial::test::Request request = axial::test::ReadRequest(data + 2, size - 2);
  axial::test::CheckAgainstCpp(request);
  axial::test::CheckDamaged(request, data[0], data[1]);
  return 0;
}
