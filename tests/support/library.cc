#include "axial/tests/support/library.h"

#include "axial/ops/argmax.h"
#include "axial/ops/cast.h"
#include "axial/ops/reduce.h"
#include "axial/ops/reshape_copy.h"
#include "axial/ops/scan.h"
#include "axial/ops/transpose.h"

namespace axial::test {
namespace {

// A Call's options in the library's types. Borrows the call's axes.
struct Arguments {
  explicit Arguments(const Call& call)
      : axis(call.axes && !call.axes->empty() ? Axis(call.axes->front())
                                              : kFlatten),
        axes(call.axes ? Axes(*call.axes) : kAllAxes),
        scan_kind(static_cast<ScanKind>(call.op)),
        reduce_kind(static_cast<ReduceKind>(static_cast<int>(call.op) -
                                            static_cast<int>(Op::kSum))),
        scan{call.exclusive, call.reverse, static_cast<Ties>(call.last)},
        arg{static_cast<KeepDims>(call.keep_dims), scan.ties},
        conjugate(static_cast<Conjugate>(call.conjugate)) {}

  Axis axis;
  Axes axes;
  ScanKind scan_kind;
  ReduceKind reduce_kind;
  ScanOptions scan;
  ArgOptions arg;
  Conjugate conjugate;
};

}  // namespace

Result<Plan> MakePlan(const Call& call, const Operands& operands) {
  const auto& [input, output, indices] = operands;
  const Arguments a(call);
  switch (call.op) {
    case Op::kArgMax:
      return PlanArgMax(input, a.axis, output, a.arg);
    case Op::kArgMin:
      return PlanArgMin(input, a.axis, output, a.arg);
    case Op::kTranspose:
      return PlanTranspose(input, a.axes, output, a.conjugate);
    case Op::kCast:
      return PlanCast(input, output);
    case Op::kReshapeCopy:
      return PlanReshapeCopy(input, output);
    default:
      if (IsScan(call.op)) {
        return PlanScan(a.scan_kind, input, a.axis, output,
                        call.indices ? &indices : nullptr, a.scan);
      }
      return PlanReduce(a.reduce_kind, input, a.axes, output, a.arg.keep_dims);
  }
}

Status RunPlan(const Plan& plan, const Call& call, const Operands& operands,
               const Context& context) {
  const auto& [input, output, indices] = operands;
  if (!call.indices) return plan.Run(input.data(), output.data(), context);
  return plan.RunWithIndices(input.data(), output.data(), indices.data(),
                             context);
}

Status RunInOneCall(const Call& call, const Operands& operands,
                    const Context& context) {
  const auto& [input, output, indices] = operands;
  const Arguments a(call);
  switch (call.op) {
    case Op::kArgMax:
      return ArgMax(input, a.axis, output, a.arg, context);
    case Op::kArgMin:
      return ArgMin(input, a.axis, output, a.arg, context);
    case Op::kTranspose:
      return Transpose(input, a.axes, output, a.conjugate, context);
    case Op::kCast:
      return Cast(input, output, context);
    case Op::kReshapeCopy:
      return ReshapeCopy(input, output, context);
    default:
      if (IsScan(call.op)) {
        return Scan(a.scan_kind, input, a.axis, output,
                    call.indices ? &indices : nullptr, a.scan, context);
      }
      return Reduce(a.reduce_kind, input, a.axes, output, a.arg.keep_dims,
                    context);
  }
}

}  // namespace axial::test
