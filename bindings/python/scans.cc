// Binds the scans.
#include <string_view>

#include "axial/bindings/python/arguments.h"
#include "axial/bindings/python/call.h"
#include "axial/bindings/python/dtypes.h"
#include "axial/bindings/python/kept_plans.h"
#include "axial/bindings/python/module.h"
#include "axial/bindings/python/threads.h"
#include "axial/ops/scan.h"

namespace axial::python {
namespace {

nb::object CallScan(ScanKind kind, nb::handle x, nb::handle axis,
                    nb::handle exclusive, nb::handle reverse,
                    nb::handle return_indices, nb::handle last,
                    nb::handle dtype, nb::handle out, nb::handle threads) {
  const std::string_view op = internal::OpName(kind);
  const Array input = NumericInput({op, "x"}, x);
  const Axis along = ToAxis({op, "axis"}, axis);
  const ScanOptions options{ToFlag({op, "exclusive"}, exclusive),
                            ToFlag({op, "reverse"}, reverse), ToTies(op, last)};
  const auto pool = PoolFor(op, threads);
  const Result<Shape> shape = InferScanShape(input.view().shape(), along, kind);
  RaiseIfError(shape.status());
  const bool with_indices = ToFlag({op, "return_indices"}, return_indices);
  nb::handle indices_out = Py_None;
  if (with_indices && PyTuple_Check(out.ptr()) && nb::len(out) == 2) {
    indices_out = PyTuple_GetItem(out.ptr(), 1);
    out = PyTuple_GetItem(out.ptr(), 0);
  }
  const Array output = OutputFor(
      {op, "out"}, out, ResultDType(op, dtype, input.view().dtype()), *shape);
  const auto run = [&](const MutableTensorView* indices) {
    RunOp(pool.get(), input, output, [&](const Context& context) {
      return Scan(kind, input.view(), along, output.view(), indices, options,
                  context);
    });
  };
  if (!with_indices) {
    OfferPlan(pool.get(), {&input}, output, [&] {
      return PlanScan(kind, input.view(), along, output.view(), nullptr,
                      options);
    });
    run(nullptr);
    return ToReturn(out, output);
  }
  const Array indices = indices_out.is_none()
                            ? Array::Empty(ToNumpyDType(DType::kInt64), *shape)
                            : Array::Output({op, "out[1]"}, indices_out);
  run(&indices.view());
  return nb::make_tuple(ToReturn(out, output), ToReturn(indices_out, indices));
}

template <ScanKind kKind>
nb::object CallScanOf(nb::handle x, nb::handle axis, nb::handle exclusive,
                      nb::handle reverse, nb::handle return_indices,
                      nb::handle last, nb::handle dtype, nb::handle out,
                      nb::handle threads) {
  return CallScan(kKind, x, axis, exclusive, reverse, return_indices, last,
                  dtype, out, threads);
}

}  // namespace

void DefineScans(nb::module_& module) {
  Define(module, "cumsum", CallScanOf<ScanKind::kSum>);
  Define(module, "cumprod", CallScanOf<ScanKind::kProd>);
  Define(module, "cummax", CallScanOf<ScanKind::kMax>);
  Define(module, "cummin", CallScanOf<ScanKind::kMin>);
  Define(module, "logcumsumexp", CallScanOf<ScanKind::kLogSumExp>);
}

}  // namespace axial::python
