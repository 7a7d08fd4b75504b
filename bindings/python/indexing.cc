// Binds the indexing ops.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "axial/bindings/python/arguments.h"
#include "axial/bindings/python/array.h"
#include "axial/bindings/python/call.h"
#include "axial/bindings/python/kept_plans.h"
#include "axial/bindings/python/module.h"
#include "axial/bindings/python/threads.h"
#include "axial/ops/concat.h"
#include "axial/ops/copy.h"
#include "axial/ops/depth_to_space.h"
#include "axial/ops/expand.h"
#include "axial/ops/gather.h"
#include "axial/ops/pad.h"
#include "axial/ops/slice.h"
#include "axial/ops/split.h"
#include "axial/ops/tile.h"

namespace axial::python {
namespace {

// Makes or checks the output, and calls `run(output, context)`. A call that is
// repeated runs what `plan(output)` gave.
template <typename MakePlan, typename Run>
nb::object Produce(std::string_view op, Arrays inputs,
                   const Result<Shape>& shape, nb::handle out,
                   nb::handle threads, const MakePlan& plan, const Run& run) {
  const auto pool = PoolFor(op, threads);
  const Array& input = *inputs[0];
  const Array output =
      OutputFor({op, "out"}, out, input.numpy_dtype(), ValueOrRaise(shape));
  OfferPlan(pool.get(), inputs, output, [&] { return plan(output.view()); });
  RunOp(pool.get(), input, output,
        [&](const Context& context) { return run(output.view(), context); });
  return ToReturn(out, output);
}

bool IsListOrTuple(nb::handle value) {
  return PyList_Check(value.ptr()) || PyTuple_Check(value.ptr());
}

// A tuple, since reading one item can run code that changes a list.
nb::tuple ItemsOf(const Argument& argument, nb::handle value,
                  std::string_view valid) {
  if (!IsListOrTuple(value)) RefuseType(argument, value, valid);
  return nb::tuple(value);
}

std::string NameOfItem(const char* list, size_t i) {
  return std::string(list) + '[' + std::to_string(i) + ']';
}

Array ToIndices(std::string_view op, nb::handle value) {
  Array indices = Array::Input({op, "indices"}, value);
  const DType dtype = indices.view().dtype();
  if (dtype != DType::kInt32 && dtype != DType::kInt64) {
    Refuse(PyExc_TypeError, {op, "indices dtype"}, indices.numpy_dtype(),
           "int32 or int64");
  }
  return indices;
}

nb::object CallGather(nb::handle x, nb::handle indices, nb::handle axis,
                      nb::handle batch_dims, nb::handle out,
                      nb::handle threads) {
  constexpr std::string_view kOp = "Gather";
  const Array input = Array::Input({kOp, "x"}, x);
  const Array at = ToIndices(kOp, indices);
  const int64_t along = ToInt({kOp, "axis"}, axis);
  const int64_t batch = ToInt({kOp, "batch_dims"}, batch_dims);
  return Produce(
      kOp, {&input, &at},
      InferGatherShape(input.view().shape(), at.view().shape(), along, batch),
      out, threads,
      [&](const TensorSpec& y) {
        return PlanGather(input.view(), at.view(), along, y, {batch});
      },
      [&](const MutableTensorView& y, const Context& context) {
        return Gather(input.view(), at.view(), along, y, {batch}, context);
      });
}

nb::object CallGatherElements(nb::handle x, nb::handle indices, nb::handle axis,
                              nb::handle out, nb::handle threads) {
  constexpr std::string_view kOp = "GatherElements";
  const Array input = Array::Input({kOp, "x"}, x);
  const Array at = ToIndices(kOp, indices);
  const int64_t along = ToInt({kOp, "axis"}, axis);
  return Produce(
      kOp, {&input, &at},
      InferGatherElementsShape(input.view().shape(), at.view().shape(), along),
      out, threads,
      [&](const TensorSpec& y) {
        return PlanGatherElements(input.view(), at.view(), along, y);
      },
      [&](const MutableTensorView& y, const Context& context) {
        return GatherElements(input.view(), at.view(), along, y, context);
      });
}

nb::object CallConcat(nb::handle xs, nb::handle axis, nb::handle out,
                      nb::handle threads) {
  constexpr std::string_view kOp = "Concat";
  const nb::tuple items = ItemsOf({kOp, "xs"}, xs, "a list or a tuple");
  const int64_t along = ToInt({kOp, "axis"}, axis);
  if (items.empty()) Raise(internal::RefuseEmptyList(kOp, "xs"));
  std::vector<Array> inputs;
  std::vector<const Array*> arrays;
  std::vector<TensorView> views;
  inputs.reserve(items.size());
  arrays.reserve(items.size());
  views.reserve(items.size());
  Shape shape;
  for (size_t i = 0; i < items.size(); ++i) {
    const std::string name = NameOfItem("xs", i);
    const Array& input =
        inputs.emplace_back(Array::Input({kOp, name}, items[i]));
    const nb::handle dtype = inputs[0].numpy_dtype();
    if (!input.numpy_dtype().is(dtype) && !input.numpy_dtype().equal(dtype)) {
      Refuse(PyExc_TypeError, {kOp, name + " dtype"}, input.numpy_dtype(),
             nb::str("the first's dtype, {}").format(dtype).c_str());
    }
    RaiseIfError(internal::JoinShape(kOp, {"xs", i}, input.view().shape(),
                                     along, shape));
    arrays.push_back(&input);
    views.emplace_back(input.view());
  }
  return Produce(
      kOp, arrays, internal::CheckedOutput(kOp, shape), out, threads,
      [&](const TensorSpec& y) {
        return PlanConcat(std::vector<TensorSpec>(views.begin(), views.end()),
                          along, y, KeptStorageFor(views.size()));
      },
      [&](const MutableTensorView& y, const Context& context) {
        return Concat(views, along, y, context);
      });
}

// The extents on `axis` that `sizes` asks for.
std::vector<int64_t> ReadSizes(const Shape& shape, int64_t axis,
                               nb::handle sizes) {
  constexpr Argument kSizes = {"Split", "sizes"};
  std::vector<int64_t> extents;
  const auto extent_of = [&](const Result<Shape>& part) {
    RaiseIfError(part.status());
    return (*part)[internal::WrapAxis(axis, shape.rank())];
  };
  if (!IsListOrTuple(sizes)) {
    constexpr int64_t kMostParts = 1 << 30;
    const int64_t count = ToInt(kSizes, sizes);
    if (count > kMostParts)
      Refuse(PyExc_ValueError, kSizes, sizes, "at most 2^30");
    const int64_t each = extent_of(InferEvenSplitShape(shape, axis, count, 0));
    extents.assign(count, each);
    extents.back() =
        extent_of(InferEvenSplitShape(shape, axis, count, count - 1));
    return extents;
  }
  for (const nb::handle size : nb::tuple(sizes))
    extents.push_back(ToInt(kSizes, size));
  // Any part's inference checks all the sizes, and only a -1 needs its own.
  const auto rest = std::find(extents.begin(), extents.end(), -1);
  const int64_t part = rest != extents.end() ? rest - extents.begin() : 0;
  const int64_t extent = extent_of(InferSplitShape(shape, axis, extents, part));
  extents[part] = extent;
  return extents;
}

nb::object CallSplit(nb::handle x, nb::handle sizes, nb::handle axis,
                     nb::handle out, nb::handle threads) {
  constexpr std::string_view kOp = "Split";
  const Array input = Array::Input({kOp, "x"}, x);
  const int64_t along = ToInt({kOp, "axis"}, axis);
  Shape shape = input.view().shape();
  const std::vector<int64_t> extents = ReadSizes(shape, along, sizes);
  const auto pool = PoolFor(kOp, threads);
  nb::tuple given;
  if (!out.is_none()) {
    given = ItemsOf({kOp, "out"}, out, "None, a list or a tuple");
    if (given.size() != extents.size()) {
      Raise(internal::Invalid(kOp, "out has ", given.size(),
                              " entries, but must have ", extents.size()));
    }
  }
  std::vector<Array> outputs;
  std::vector<MutableTensorView> views;
  nb::list results;
  for (size_t i = 0; i < extents.size(); ++i) {
    const std::string name = NameOfItem("out", i);
    const nb::object target = out.is_none() ? nb::none() : nb::object(given[i]);
    shape[internal::WrapAxis(along, shape.rank())] = extents[i];
    const Array& output = outputs.emplace_back(
        OutputFor({kOp, name}, target, input.numpy_dtype(), shape));
    if (output.view().shape() != shape) {
      Raise(internal::Invalid(kOp, name, " shape is ", output.view().shape(),
                              ", but must be ", shape));
    }
    views.push_back(output.view());
    results.append(ToReturn(target, output));
  }
  RunWithoutGil(pool.get(), [&](const Context& context) {
    return Split(input.view(), along, views, context);
  });
  return std::move(results);
}

// Takes one pair for each axis, one pair for all, or one number for all.
std::pair<Shape, Shape> ReadPads(nb::handle pads, int rank) {
  constexpr Argument kPads = {"Pad", "pads"};
  std::pair<Shape, Shape> sides;
  const auto add = [&](const Shape& pair, int times) {
    if (pair.rank() != 1 && pair.rank() != 2) {
      Raise(internal::Invalid(kPads.op, "pads has the entry ", pair,
                              ", but each must be (before, after)"));
    }
    for (int i = 0; i < times; ++i) {
      sides.first.push_back(pair[0]);
      sides.second.push_back(pair[pair.rank() - 1]);
    }
  };
  const nb::tuple items =
      IsListOrTuple(pads) ? nb::tuple(pads) : nb::make_tuple(pads);
  if (!items.empty() && !IsListOrTuple(items[0])) {
    add(ToInts(kPads, pads), rank);
    return sides;
  }
  if (items.size() != 1 && items.size() != static_cast<size_t>(rank)) {
    Raise(internal::Invalid(kPads.op, "pads has ", items.size(),
                            " pairs, but must have 1, or ", rank,
                            " for that many axes"));
  }
  for (const nb::handle pair : items)
    add(ToInts(kPads, pair), items.size() == 1 ? rank : 1);
  return sides;
}

// `value` as NumPy would store it in one element of `input`.
Array ToElement(const Array& input, nb::handle value) {
  Array element = Array::Empty(input.numpy_dtype(), {});
  if (PyObject_SetItem(element.object().ptr(), Py_Ellipsis, value.ptr()) == 0)
    return element;
  const bool mistyped = PyErr_ExceptionMatches(PyExc_TypeError) != 0;
  if (!mistyped && PyErr_ExceptionMatches(PyExc_ValueError) == 0 &&
      PyErr_ExceptionMatches(PyExc_OverflowError) == 0) {
    throw nb::python_error();
  }
  PyErr_Clear();
  Refuse(mistyped ? PyExc_TypeError : PyExc_ValueError, {"Pad", "value"},
         nb::repr(value),
         nb::str("one value that {} can hold")
             .format(input.numpy_dtype())
             .c_str());
}

nb::object CallPad(nb::handle x, nb::handle pads, nb::handle mode,
                   nb::handle value, nb::handle out, nb::handle threads) {
  constexpr std::string_view kOp = "Pad";
  const Array input = Array::Input({kOp, "x"}, x);
  const std::pair<Shape, Shape> sides = ReadPads(pads, input.view().rank());
  PadOptions options = {static_cast<PadMode>(
      ToChoice({kOp, "mode"}, mode,
               {"constant", "edge", "reflect", "symmetric", "wrap"}))};
  std::optional<Array> element;
  const bool is_zero =
      PyLong_CheckExact(value.ptr()) && PyObject_Not(value.ptr()) == 1;
  if (options.mode == PadMode::kConstant && !is_zero)
    options.value = element.emplace(ToElement(input, value)).view().data();
  // No plan is kept for a value that was converted, since that can warn.
  const Array* const read[] = {&input, element ? &*element : nullptr};
  return Produce(
      kOp, {read, element ? 2 : 1},
      InferPadShape(input.view().shape(), sides.first, sides.second,
                    options.mode),
      out, threads,
      [&](const TensorSpec& y) {
        return PlanPad(input.view(), sides.first, sides.second, y, options);
      },
      [&](const MutableTensorView& y, const Context& context) {
        return Pad(input.view(), sides.first, sides.second, y, options,
                   context);
      });
}

// `list`, after as many 1s as give it `rank`.
Shape Lengthened(const Shape& list, int rank) {
  Shape longer;
  while (longer.rank() + list.rank() < rank) longer.push_back(1);
  for (const int64_t entry : list) longer.push_back(entry);
  return longer;
}

nb::object CallTile(nb::handle x, nb::handle repeats, nb::handle out,
                    nb::handle threads) {
  constexpr std::string_view kOp = "Tile";
  const Array input = Array::Input({kOp, "x"}, x);
  const MutableTensorView& given = input.view();
  const Shape times =
      Lengthened(ToInts({kOp, "repeats"}, repeats), given.rank());
  const TensorView view(given.data(), given.dtype(),
                        Lengthened(given.shape(), times.rank()),
                        Lengthened(given.strides(), times.rank()));
  return Produce(
      kOp, {&input}, InferTileShape(view.shape(), times), out, threads,
      [&](const TensorSpec& y) { return PlanTile(view, times, y); },
      [&](const MutableTensorView& y, const Context& context) {
        return Tile(view, times, y, context);
      });
}

nb::object CallCopy(nb::handle x, nb::handle out, nb::handle threads) {
  const Array input = Array::Input({"Copy", "x"}, x);
  return Produce(
      "Copy", {&input}, input.view().shape(), out, threads,
      [&](const TensorSpec& y) { return PlanCopy(input.view(), y); },
      [&](const MutableTensorView& y, const Context& context) {
        return Copy(input.view(), y, context);
      });
}

template <bool kToSpace>
nb::object CallBlocks(nb::handle x, nb::handle block, nb::handle order,
                      nb::handle channels_last, nb::handle out,
                      nb::handle threads) {
  constexpr std::string_view kOp = kToSpace ? "DepthToSpace" : "SpaceToDepth";
  const Array input = Array::Input({kOp, "x"}, x);
  const int64_t size = ToInt({kOp, "block"}, block);
  const BlockOptions options = {
      static_cast<DepthOrder>(ToChoice({kOp, "order"}, order, {"DCR", "CRD"})),
      static_cast<Channels>(ToFlag({kOp, "channels_last"}, channels_last))};
  const auto infer = kToSpace ? InferDepthToSpaceShape<int64_t>
                              : InferSpaceToDepthShape<int64_t>;
  return Produce(
      kOp, {&input}, infer(input.view().shape(), size, options.channels), out,
      threads,
      [&](const TensorSpec& y) {
        return (kToSpace ? PlanDepthToSpace : PlanSpaceToDepth)(
            input.view(), size, y, options);
      },
      [&](const MutableTensorView& y, const Context& context) {
        return (kToSpace ? DepthToSpace : SpaceToDepth)(input.view(), size, y,
                                                        options, context);
      });
}

nb::object CallSlice(nb::handle x, nb::handle starts, nb::handle ends,
                     nb::handle axes, nb::handle steps) {
  constexpr std::string_view kOp = "Slice";
  const nb::object array = ToNumpy({kOp, "x"}, x);
  const Shape first = ToInts({kOp, "starts"}, starts);
  const Shape last = ToInts({kOp, "ends"}, ends);
  const AxesArgument along({kOp, "axes"}, axes);
  const Shape by = steps.is_none() ? Shape() : ToInts({kOp, "steps"}, steps);
  return ViewOf(array, ValueOrRaise(Slice(ByteLayout({kOp, "x"}, array), first,
                                          last, along.axes(), by)));
}

nb::object CallExpand(nb::handle x, nb::handle shape) {
  const Argument argument{"Expand", "x"};
  const nb::object array = ToNumpy(argument, x);
  const Shape target = ToInts({argument.op, "shape"}, shape);
  return ViewOf(array,
                ValueOrRaise(Expand(ByteLayout(argument, array), target)));
}

}  // namespace

void DefineIndexing(nb::module_& module) {
  Define(module, "gather", CallGather);
  Define(module, "gather_elements", CallGatherElements);
  Define(module, "concat", CallConcat);
  Define(module, "split", CallSplit);
  Define(module, "pad", CallPad);
  Define(module, "tile", CallTile);
  Define(module, "copy", CallCopy);
  Define(module, "depth_to_space", CallBlocks<true>);
  Define(module, "space_to_depth", CallBlocks<false>);
  Define(module, "slice", CallSlice);
  Define(module, "expand", CallExpand);
}

}  // namespace axial::python
