// Binds the reductions and the arg-reductions.
#include <array>
#include <cstddef>
#include <iterator>
#include <string_view>

#include "axial/bindings/python/arguments.h"
#include "axial/bindings/python/call.h"
#include "axial/bindings/python/kept_plans.h"
#include "axial/bindings/python/module.h"
#include "axial/bindings/python/threads.h"
#include "axial/ops/argmax.h"
#include "axial/ops/reduce.h"

namespace axial::python {
namespace {

constexpr auto kKindNames = [] {
  std::array<std::string_view, std::size(internal::kReductions)> names = {};
  for (size_t i = 0; i < names.size(); ++i)
    names[i] = internal::kReductions[i].short_name;
  return names;
}();

nb::object CallReduce(nb::handle x, nb::handle kind_name, nb::handle axes,
                      nb::handle keepdims, nb::handle dtype, nb::handle out,
                      nb::handle threads) {
  const auto kind = static_cast<ReduceKind>(
      ToChoice({"Reduce", "kind"}, kind_name, kKindNames));
  const std::string_view op = internal::OpName(kind);
  const Array input = NumericInput({op, "x"}, x);
  const AxesArgument over({op, "axes"}, axes);
  const KeepDims keep = ToKeepDims(op, keepdims);
  const auto pool = PoolFor(op, threads);
  const Array output = OutputFor(
      {op, "out"}, out,
      ResultDType(op, dtype, InferReduceDType(kind, input.view().dtype())),
      ValueOrRaise(
          InferReduceShape(input.view().shape(), over.axes(), keep, kind)));
  OfferPlan(pool.get(), {&input}, output, [&] {
    return PlanReduce(kind, input.view(), over.axes(), output.view(), keep);
  });
  RunOp(pool.get(), input, output, [&](const Context& context) {
    return Reduce(kind, input.view(), over.axes(), output.view(), keep,
                  context);
  });
  return ToReturn(out, output);
}

template <ArgKind kKind>
nb::object CallArg(nb::handle x, nb::handle axis, nb::handle keepdims,
                   nb::handle last, nb::handle dtype, nb::handle out,
                   nb::handle threads) {
  constexpr std::string_view kOp = internal::OpName(kKind);
  const Array input = NumericInput({kOp, "x"}, x);
  const Axis along = ToAxis({kOp, "axis"}, axis);
  const ArgOptions options{ToKeepDims(kOp, keepdims), ToTies(kOp, last)};
  const auto pool = PoolFor(kOp, threads);
  const Array output =
      OutputFor({kOp, "out"}, out, ResultDType(kOp, dtype, DType::kInt64),
                ValueOrRaise(InferArgShape(input.view().shape(), along,
                                           options.keep_dims, kKind)));
  OfferPlan(pool.get(), {&input}, output, [&] {
    return internal::PlanArg(kKind, input.view(), along, output.view(),
                             options);
  });
  RunOp(pool.get(), input, output, [&](const Context& context) {
    return kKind == ArgKind::kMax
               ? ArgMax(input.view(), along, output.view(), options, context)
               : ArgMin(input.view(), along, output.view(), options, context);
  });
  return ToReturn(out, output);
}

}  // namespace

void DefineReductions(nb::module_& module) {
  Define(module, "reduce", CallReduce);
  Define(module, "argmax", CallArg<ArgKind::kMax>);
  Define(module, "argmin", CallArg<ArgKind::kMin>);
}

}  // namespace axial::python
