// Binds sum, mean and their kin, which follow NumPy's rules.
#include <string_view>

#include "axial/bindings/python/arguments.h"
#include "axial/bindings/python/call.h"
#include "axial/bindings/python/dtypes.h"
#include "axial/bindings/python/kept_plans.h"
#include "axial/bindings/python/module.h"
#include "axial/bindings/python/threads.h"
#include "axial/ops/reduce.h"

namespace axial::python {
namespace {

using internal::IsLogical;

bool IsExtreme(ReduceKind kind) {
  return kind == ReduceKind::kMax || kind == ReduceKind::kMin;
}

DType DefaultDType(ReduceKind kind, DType input) {
  if (IsLogical(kind)) return DType::kBool;
  if (IsExtreme(kind)) return input;
  if (input != DType::kBool && !internal::IsInteger(input)) return input;
  if (kind == ReduceKind::kMean) return DType::kFloat64;
  return input == DType::kBool || internal::IsSigned(input) ? DType::kInt64
                                                            : DType::kUInt64;
}

// Without `dtype`, an `out` that loses nothing of the input stands for it.
DType ChooseDType(ReduceKind kind, DType input, nb::handle dtype,
                  nb::handle out) {
  const std::string_view op = internal::OpName(kind);
  if (!dtype.is_none()) return ToNumericDType({op, "dtype"}, dtype);
  if (!out.is_none() && !IsLogical(kind)) {
    const DType given = Array::Output({op, "out"}, out).view().dtype();
    if (internal::IsSameOrWider(input, given)) return given;
  }
  return DefaultDType(kind, input);
}

// NumPy adds bools by or, and multiplies them by and.
ReduceKind KindIn(DType result, ReduceKind kind) {
  if (result != DType::kBool) return kind;
  if (kind == ReduceKind::kSum) return ReduceKind::kAny;
  return kind == ReduceKind::kProd ? ReduceKind::kAll : kind;
}

// All but numpy.mean take the axis 0 or -1 of a scalar.
bool IsAxisOfScalar(ReduceKind kind, const Array& input, nb::handle axis) {
  if (input.view().rank() != 0 || kind == ReduceKind::kMean ||
      PyIndex_Check(axis.ptr()) == 0 || IsSequence(axis)) {
    return false;
  }
  return internal::InRange(ToInt({internal::OpName(kind), "axis"}, axis), 1);
}

nb::object CallReduce(ReduceKind kind, nb::handle x, nb::handle axis,
                      nb::handle dtype, nb::handle keepdims, nb::handle out,
                      nb::handle threads) {
  const std::string_view op = internal::OpName(kind);
  Array input = NumericInput({op, "x"}, FromArrayLike(x));
  const AxesArgument over({op, "axis"},
                          IsAxisOfScalar(kind, input, axis) ? Py_None : axis);
  const internal::AxisSet reduced = ToNumpyAxes(op, over, input.view().shape());
  if (IsExtreme(kind))
    RaiseIfError(internal::CheckNotEmpty(op, input.view().shape(), reduced));
  const KeepDims keep = ToKeepDims(op, keepdims);
  const auto pool = PoolFor(op, threads);

  const DType from = input.view().dtype();
  const DType to = ChooseDType(kind, from, dtype, out);
  const nb::object result_dtype = ToNumpyDType(to);
  const ReduceKind fold = KindIn(to, kind);
  // The op widens as it reads. Any other change is NumPy's cast, made first.
  if (IsLogical(fold) ? !internal::IsReal(from)
                      : !internal::IsSameOrWider(from, to)) {
    input =
        Array::Input({op, "x"}, input.object().attr("astype")(result_dtype));
  }
  const Array output =
      OutputFor({op, "out"}, out, result_dtype,
                internal::ReducedShape(input.view().shape(), reduced, keep));
  OfferPlan(pool.get(), {&input}, output, [&] {
    return PlanReduce(fold, input.view(), over.axes(), output.view(), keep);
  });
  RunOp(pool.get(), input, output, [&](const Context& context) {
    return Reduce(fold, input.view(), over.axes(), output.view(), keep,
                  context);
  });
  return ToReturnOrScalar(out, output);
}

template <ReduceKind kKind>
nb::object CallWithDType(nb::handle x, nb::handle axis, nb::handle dtype,
                         nb::handle keepdims, nb::handle out,
                         nb::handle threads) {
  return CallReduce(kKind, x, axis, dtype, keepdims, out, threads);
}

template <ReduceKind kKind>
nb::object CallWithoutDType(nb::handle x, nb::handle axis, nb::handle keepdims,
                            nb::handle out, nb::handle threads) {
  return CallReduce(kKind, x, axis, Py_None, keepdims, out, threads);
}

}  // namespace

void DefineNumpyReductions(nb::module_& module) {
  Define(module, "sum", CallWithDType<ReduceKind::kSum>);
  Define(module, "prod", CallWithDType<ReduceKind::kProd>);
  Define(module, "mean", CallWithDType<ReduceKind::kMean>);
  Define(module, "max", CallWithoutDType<ReduceKind::kMax>);
  Define(module, "min", CallWithoutDType<ReduceKind::kMin>);
  Define(module, "any", CallWithoutDType<ReduceKind::kAny>);
  Define(module, "all", CallWithoutDType<ReduceKind::kAll>);
}

}  // namespace axial::python
