// Binds TopK.
#include <cstdint>

#include "axial/bindings/python/arguments.h"
#include "axial/bindings/python/call.h"
#include "axial/bindings/python/module.h"
#include "axial/bindings/python/threads.h"
#include "axial/ops/topk.h"

namespace axial::python {
namespace {

using internal::kTopK;

nb::object CallTopK(nb::handle x, nb::handle k, nb::handle axis,
                    nb::handle largest, nb::handle dtype, nb::handle out,
                    nb::handle threads) {
  const Array input = NumericInput({kTopK, "x"}, x);
  const int64_t count = ToInt({kTopK, "k"}, k);
  const int64_t along = ToInt({kTopK, "axis"}, axis);
  const TopKOptions options = {ToFlag({kTopK, "largest"}, largest)};
  const auto pool = PoolFor(kTopK, threads);
  nb::object given[] = {nb::none(), nb::none()};
  if (!out.is_none()) {
    if (!PyTuple_Check(out.ptr()) || nb::len(out) != 2)
      RefuseType({kTopK, "out"}, out, "a tuple of two arrays");
    given[0] = out[0];
    given[1] = out[1];
  }
  const Shape shape =
      ValueOrRaise(InferTopKShape(input.view().shape(), count, along));
  const Array values =
      OutputFor({kTopK, "out[0]"}, given[0], input.numpy_dtype(), shape);
  const Array indices =
      OutputFor({kTopK, "out[1]"}, given[1],
                ResultDType(kTopK, dtype, DType::kInt64), shape);
  RunWithoutGil(pool.get(), [&](const Context& context) {
    return TopK(input.view(), count, along, values.view(), indices.view(),
                options, context);
  });
  return nb::make_tuple(ToReturn(given[0], values),
                        ToReturn(given[1], indices));
}

}  // namespace

void DefineSelection(nb::module_& module) { Define(module, "topk", CallTopK); }

}  // namespace axial::python
