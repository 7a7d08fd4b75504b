// Binds Transpose and Cast.
#include <optional>
#include <string_view>

#include "axial/bindings/python/arguments.h"
#include "axial/bindings/python/call.h"
#include "axial/bindings/python/dtypes.h"
#include "axial/bindings/python/kept_plans.h"
#include "axial/bindings/python/module.h"
#include "axial/bindings/python/threads.h"
#include "axial/ops/cast.h"
#include "axial/ops/transpose.h"

namespace axial::python {
namespace {

nb::object CallTranspose(nb::handle x, nb::handle perm, nb::handle conjugate,
                         nb::handle out, nb::handle threads) {
  constexpr std::string_view kOp = "Transpose";
  const Array input = Array::Input({kOp, "x"}, x);
  const AxesArgument order({kOp, "perm"}, perm);
  const Conjugate conjugation =
      ToFlag({kOp, "conjugate"}, conjugate) ? Conjugate::kYes : Conjugate::kNo;
  if (conjugation == Conjugate::kYes && IsOpaqueComplex(input.numpy_dtype())) {
    Refuse(PyExc_TypeError, {kOp, "x"},
           nb::str("complex in 32 bits or in several lanes"),
           "complex64 or complex128 to be conjugated");
  }
  const auto pool = PoolFor(kOp, threads);
  const Array output = OutputFor(
      {kOp, "out"}, out, input.numpy_dtype(),
      ValueOrRaise(InferTransposeShape(input.view().shape(), order.axes())));
  OfferPlan(pool.get(), {&input}, output, [&] {
    return PlanTranspose(input.view(), order.axes(), output.view(),
                         conjugation);
  });
  RunOp(pool.get(), input, output, [&](const Context& context) {
    return Transpose(input.view(), order.axes(), output.view(), conjugation,
                     context);
  });
  return ToReturn(out, output);
}

bool IsCastable(DType dtype) {
  return internal::IsReal(dtype) || internal::IsFloat8(dtype);
}

nb::object CallCast(nb::handle x, nb::handle dtype, nb::handle saturate,
                    nb::handle round_mode, nb::handle out, nb::handle threads) {
  constexpr std::string_view kOp = "Cast";
  constexpr std::string_view kValid =
      "bool, an integer, float16, bfloat16, float32, float64 or one of ONNX's "
      "float8 types";
  const Array input = Array::Input({kOp, "x"}, x);
  const DType from = input.view().dtype();
  if (!IsCastable(from) && !internal::IsComplex(from))
    Refuse(PyExc_TypeError, {kOp, "x dtype"}, input.numpy_dtype(), kValid);
  // Complex numbers cast only to themselves, and the op refuses the rest.
  const std::optional<DType> to = FindDType({kOp, "dtype"}, dtype);
  if (!to || (!IsCastable(*to) && !internal::IsComplex(*to))) {
    Refuse(PyExc_TypeError, {kOp, "dtype"}, nb::repr(dtype),
           internal::Concat(kValid, ", in native byte order").view());
  }
  const CastOptions options = {
      ToFlag({kOp, "saturate"}, saturate),
      static_cast<ExponentRounding>(ToChoice({kOp, "round_mode"}, round_mode,
                                             {"up", "down", "nearest"}))};
  const auto pool = PoolFor(kOp, threads);
  const Array output =
      OutputFor({kOp, "out"}, out, ToNumpyDType(*to), input.view().shape());
  OfferPlan(pool.get(), {&input}, output,
            [&] { return PlanCastWith(input.view(), output.view(), options); });
  RunOp(pool.get(), input, output, [&](const Context& context) {
    return CastWith(input.view(), output.view(), options, context);
  });
  return ToReturn(out, output);
}

}  // namespace

void DefineCopies(nb::module_& module) {
  Define(module, "transpose", CallTranspose);
  Define(module, "cast", CallCast);
}

}  // namespace axial::python
