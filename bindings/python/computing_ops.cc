// Binds the ops that write an output. The Python files name the parameters.
#include <algorithm>
#include <cstddef>
#include <iterator>
#include <string_view>

#include "axial/bindings/python/arguments.h"
#include "axial/bindings/python/array.h"
#include "axial/bindings/python/dtypes.h"
#include "axial/bindings/python/module.h"
#include "axial/bindings/python/threads.h"
#include "axial/ops/argmax.h"
#include "axial/ops/cast.h"
#include "axial/ops/reduce.h"
#include "axial/ops/scan.h"
#include "axial/ops/transpose.h"

namespace axial::python {
namespace {

// Refuses an opaque dtype here, where its name is still known.
Array NumericInput(std::string_view op, nb::handle x) {
  Array input = Array::Input({op, "x"}, x);
  if (input.view().dtype() > DType::kComplex128) {
    Refuse(PyExc_TypeError, {op, "x dtype"}, input.numpy_dtype(),
           "bool, an integer, float16, bfloat16, float32, float64, complex64 "
           "or complex128");
  }
  return input;
}

// Returns `out`, or a new array if it is None. The op checks the shape.
Array OutputFor(std::string_view op, nb::handle out, nb::handle numpy_dtype,
                const Shape& shape) {
  if (out.is_none()) return Array::Empty(numpy_dtype, shape);
  Array output = Array::Output({op, "out"}, out);
  if (!output.numpy_dtype().is(numpy_dtype) &&
      !output.numpy_dtype().equal(numpy_dtype)) {
    Refuse(PyExc_ValueError, {op, "out dtype"}, output.numpy_dtype(),
           nb::str("the result's dtype, {}").format(numpy_dtype).c_str());
  }
  return output;
}

// The numpy.dtype that `dtype=` asks for; None asks for `standard`.
nb::object ResultDType(std::string_view op, nb::handle dtype, DType standard) {
  return ToNumpyDType(dtype.is_none() ? standard
                                      : ToNumericDType({op, "dtype"}, dtype));
}

nb::object ToReturn(nb::handle out, const Array& output) {
  return out.is_none() ? output.object() : nb::borrow(out);
}

Ties ToTies(std::string_view op, nb::handle last) {
  return ToFlag({op, "last"}, last) ? Ties::kLast : Ties::kFirst;
}

KeepDims ToKeepDims(std::string_view op, nb::handle keepdims) {
  return ToFlag({op, "keepdims"}, keepdims) ? KeepDims::kYes : KeepDims::kNo;
}

ReduceKind ToReduceKind(nb::handle kind) {
  // In the order of ReduceKind.
  constexpr std::string_view kNames[] = {
      "sum", "mean",       "prod",    "max",         "min", "l1",
      "l2",  "sum_square", "log_sum", "log_sum_exp", "all", "any"};
  static_assert(std::size(kNames) == static_cast<size_t>(ReduceKind::kAny) + 1);
  const Argument argument{"Reduce", "kind"};
  if (!PyUnicode_Check(kind.ptr())) RefuseType(argument, kind, "a str");
  Py_ssize_t size = 0;
  const char* const text = PyUnicode_AsUTF8AndSize(kind.ptr(), &size);
  if (text == nullptr) throw nb::python_error();
  const auto* const found = std::find(std::begin(kNames), std::end(kNames),
                                      std::string_view(text, size));
  if (found == std::end(kNames)) {
    internal::Message valid = internal::Concat("one of ");
    valid.AppendList(kNames);
    Refuse(PyExc_ValueError, argument, nb::repr(kind), valid.view());
  }
  return static_cast<ReduceKind>(found - kNames);
}

nb::object CallScan(ScanKind kind, nb::handle x, nb::handle axis,
                    nb::handle exclusive, nb::handle reverse,
                    nb::handle return_indices, nb::handle last,
                    nb::handle dtype, nb::handle out, nb::handle threads) {
  const std::string_view op = internal::OpName(kind);
  const Array input = NumericInput(op, x);
  const Axis along = ToAxis({op, "axis"}, axis);
  const ScanOptions options{ToFlag({op, "exclusive"}, exclusive),
                            ToFlag({op, "reverse"}, reverse), ToTies(op, last)};
  const auto pool = PoolFor(op, threads);
  const Result<Shape> shape = InferScanShape(input.view().shape(), along, kind);
  RaiseIfError(shape.status());
  const bool with_indices = ToFlag({op, "return_indices"}, return_indices);
  nb::handle indices_out = Py_None;
  if (with_indices && PyTuple_Check(out.ptr()) && nb::len(out) == 2) {
    indices_out = PyTuple_GET_ITEM(out.ptr(), 1);
    out = PyTuple_GET_ITEM(out.ptr(), 0);
  }
  const Array output =
      OutputFor(op, out, ResultDType(op, dtype, input.view().dtype()), *shape);
  const auto run = [&](const MutableTensorView* indices) {
    RunWithoutGil(pool.get(), [&](const Context& context) {
      return Scan(kind, input.view(), along, output.view(), indices, options,
                  context);
    });
  };
  if (!with_indices) {
    run(nullptr);
    return ToReturn(out, output);
  }
  const Array indices = indices_out.is_none()
                            ? Array::Empty(ToNumpyDType(DType::kInt64), *shape)
                            : Array::Output({op, "out[1]"}, indices_out);
  run(&indices.view());
  return nb::make_tuple(ToReturn(out, output), ToReturn(indices_out, indices));
}

nb::object CallReduce(nb::handle x, nb::handle kind_name, nb::handle axes,
                      nb::handle keepdims, nb::handle dtype, nb::handle out,
                      nb::handle threads) {
  const ReduceKind kind = ToReduceKind(kind_name);
  const std::string_view op = internal::OpName(kind);
  const Array input = NumericInput(op, x);
  const AxesArgument over({op, "axes"}, axes);
  const KeepDims keep = ToKeepDims(op, keepdims);
  const auto pool = PoolFor(op, threads);
  const Array output = OutputFor(
      op, out,
      ResultDType(op, dtype, InferReduceDType(kind, input.view().dtype())),
      ValueOrRaise(
          InferReduceShape(input.view().shape(), over.axes(), keep, kind)));
  RunWithoutGil(pool.get(), [&](const Context& context) {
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
  const Array input = NumericInput(kOp, x);
  const Axis along = ToAxis({kOp, "axis"}, axis);
  const ArgOptions options{ToKeepDims(kOp, keepdims), ToTies(kOp, last)};
  const auto pool = PoolFor(kOp, threads);
  const Array output =
      OutputFor(kOp, out, ResultDType(kOp, dtype, DType::kInt64),
                ValueOrRaise(InferArgShape(input.view().shape(), along,
                                           options.keep_dims, kKind)));
  RunWithoutGil(pool.get(), [&](const Context& context) {
    return kKind == ArgKind::kMax
               ? ArgMax(input.view(), along, output.view(), options, context)
               : ArgMin(input.view(), along, output.view(), options, context);
  });
  return ToReturn(out, output);
}

nb::object CallTranspose(nb::handle x, nb::handle perm, nb::handle conjugate,
                         nb::handle out, nb::handle threads) {
  constexpr std::string_view kOp = "Transpose";
  const Array input = Array::Input({kOp, "x"}, x);
  const AxesArgument order({kOp, "perm"}, perm);
  const Conjugate conjugation =
      ToFlag({kOp, "conjugate"}, conjugate) ? Conjugate::kYes : Conjugate::kNo;
  const auto pool = PoolFor(kOp, threads);
  const Array output = OutputFor(
      kOp, out, input.numpy_dtype(),
      ValueOrRaise(InferTransposeShape(input.view().shape(), order.axes())));
  RunWithoutGil(pool.get(), [&](const Context& context) {
    return Transpose(input.view(), order.axes(), output.view(), conjugation,
                     context);
  });
  return ToReturn(out, output);
}

nb::object CallCast(nb::handle x, nb::handle dtype) {
  const Array input = NumericInput("Cast", x);
  const Array output =
      Array::Empty(ToNumpyDType(ToNumericDType({"Cast", "dtype"}, dtype)),
                   input.view().shape());
  RunWithoutGil(nullptr, [&](const Context& context) {
    return Cast(input.view(), output.view(), context);
  });
  return output.object();
}

}  // namespace

void DefineComputingOps(nb::module_& module) {
  const auto any = nb::arg().none();
  const auto define_scan = [&](const char* name, ScanKind kind) {
    const auto scan =
        [kind](nb::handle x, nb::handle axis, nb::handle exclusive,
               nb::handle reverse, nb::handle return_indices, nb::handle last,
               nb::handle dtype, nb::handle out, nb::handle threads) {
          return CallScan(kind, x, axis, exclusive, reverse, return_indices,
                          last, dtype, out, threads);
        };
    module.def(name, scan, any, any, any, any, any, any, any, any, any);
  };
  define_scan("cumsum", ScanKind::kSum);
  define_scan("cumprod", ScanKind::kProd);
  define_scan("cummax", ScanKind::kMax);
  define_scan("cummin", ScanKind::kMin);
  define_scan("logcumsumexp", ScanKind::kLogSumExp);
  module.def("reduce", CallReduce, any, any, any, any, any, any, any);
  module.def("argmax", CallArg<ArgKind::kMax>, any, any, any, any, any, any,
             any);
  module.def("argmin", CallArg<ArgKind::kMin>, any, any, any, any, any, any,
             any);
  module.def("transpose", CallTranspose, any, any, any, any, any);
  module.def("cast", CallCast, any, any);
}

}  // namespace axial::python
