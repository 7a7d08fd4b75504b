#include "axial/bindings/python/node_argument.h"

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <vector>

#include "axial/bindings/python/arguments.h"
#include "axial/bindings/python/dtypes.h"
#include "axial/ops/dialects/errors.h"
#include "axial/ops/dialects/step_plan.h"

namespace axial::python {
namespace {

DType ToDType(const Argument& argument, nb::handle dtype, SubByte sub_byte) {
  const DType plain = FromNumpyDType(argument, dtype);
  if (plain != OpaqueDType(1) || sub_byte == SubByte::kOpaque) return plain;
  const std::string name = ToString(dtype.attr("name"));
  for (size_t i = 0; i < std::size(internal::kNumericTypes); ++i) {
    const auto known = static_cast<DType>(i);
    if (internal::IsSubByte(known) && name == DTypeName(known)) return known;
  }
  return plain;
}

bool IsOpaque(DType dtype) {
  return internal::ClassOf(dtype) == internal::TypeClass::kOpaque;
}

std::vector<SymbolicDim> ToDims(const Argument& argument, nb::handle list) {
  std::vector<SymbolicDim> dims;
  for (const nb::handle dim : list) {
    dims.push_back(dim.is_none() ? SymbolicDim::Unknown()
                   : PyUnicode_Check(dim.ptr())
                       ? SymbolicDim(ToString(dim))
                       : SymbolicDim(ToInt(argument, dim)));
  }
  return dims;
}

}  // namespace

std::string ToString(nb::handle text) {
  Py_ssize_t size = 0;
  const char* const data = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
  if (data == nullptr) throw nb::python_error();
  return {data, static_cast<size_t>(size)};
}

void RaiseIfError(const absl::Status& status) {
  if (status.ok()) return;
  PyObject* const type = status.GetPayload(internal::dialects::kMistyped)
                             ? PyExc_TypeError
                         : absl::IsResourceExhausted(status) ? PyExc_MemoryError
                                                             : PyExc_ValueError;
  // A message that is cut short may end inside a character.
  const nb::object message = StealOrRaise(PyUnicode_DecodeUTF8(
      status.message().data(), static_cast<Py_ssize_t>(status.message().size()),
      "replace"));
  PyErr_SetObject(type, message.ptr());
  throw nb::python_error();
}

NodeArgument::NodeArgument(nb::handle description, SubByte sub_byte)
    : sub_byte_(sub_byte) {
  node_.dialect = ToString(description[0]);
  node_.op = ToString(description[1]);
  label_ = node_.dialect + " " + node_.op;
  for (const nb::handle input : description[2]) {
    const std::string slot = ToString(input[0]);
    const std::string name =
        slot.empty() ? "input " + std::to_string(node_.inputs.size()) : slot;
    node_.inputs.emplace_back(slot, ToOperands({label_, name}, input[1]));
  }
  for (const nb::handle attribute : description[3]) {
    const std::string name = ToString(attribute[0]);
    node_.attributes[name] = ToAttribute({label_, name}, attribute[1]);
  }
  if (const nb::object outputs = description[5]; !outputs.is_none()) {
    node_.outputs = ToInt({label_, "outputs"}, outputs);
  }
  const nb::object version = description[4];
  if (version.is_none()) return;
  node_.version = {ToInt({label_, "version"}, version[0]),
                   ToInt({label_, "version"}, version[1])};
}

nb::object NodeArgument::NumpyDType(DType dtype) const {
  return IsOpaque(dtype) ? opaque_ : ToNumpyDType(dtype);
}

nb::object NodeArgument::Describe(const TensorType& type) const {
  nb::list shape;
  for (const SymbolicDim& dim : type.shape.value_or(SymbolicShape())) {
    shape.append(dim.number()       ? nb::cast(*dim.number())
                 : dim.is_unknown() ? nb::none()
                                    : nb::object(ToStr(dim.ToString())));
  }
  return nb::make_tuple(
      NumpyDType(type.dtype), type.shape ? nb::object(shape) : nb::none(),
      static_cast<int>(type.layout),
      type.quantization ? nb::cast(type.quantization->scale) : nb::none(),
      type.quantization.value_or(Quantization()).zero_point);
}

std::vector<const void*> NodeArgument::Addresses(const NodePlan& plan) const {
  // Every op of this registry is built in.
  const auto& steps = static_cast<const internal::dialects::StepPlan&>(plan);
  std::vector<const void*> addresses;
  for (const Operand* operand : steps.InputsIn(node_)) {
    if (operand != nullptr && operand->data == nullptr) {
      Refuse(PyExc_ValueError, {label_, "input"}, nb::str("without data"),
             "an array, or a TensorType whose value is one");
    }
    addresses.push_back(operand != nullptr ? operand->data : nullptr);
  }
  return addresses;
}

Operand NodeArgument::ToOperand(const Argument& argument,
                                nb::handle description) {
  const nb::object array = description.attr("array");
  const nb::object type = description.attr("type");
  Operand operand{TensorType()};
  nb::object dtype;
  if (array.is_none()) {
    dtype = type.attr("dtype");
    if (const nb::object shape = type.attr("shape"); !shape.is_none()) {
      operand.type.shape.emplace();
      for (const SymbolicDim& dim : ToDims(argument, shape)) {
        operand.type.shape->push_back(dim);
      }
    }
    if (const nb::object value = type.attr("value"); !value.is_none()) {
      operand.elements = ToDims(argument, value);
    }
  } else {
    const Array& input = arrays_.emplace_back(Array::Input(argument, array));
    dtype = nb::borrow(input.numpy_dtype());
    operand = TensorView(input.view());
  }
  operand.type.dtype = ToDType(argument, dtype, sub_byte_);
  if (IsOpaque(operand.type.dtype)) opaque_ = dtype;
  operand.name = ToString(description.attr("name"));
  if (type.is_none()) return operand;
  operand.type.layout =
      static_cast<Layout>(nb::cast<int>(description.attr("layout")));
  if (const nb::object scale = type.attr("scale"); !scale.is_none()) {
    operand.type.quantization = {nb::cast<float>(scale),
                                 nb::cast<int32_t>(type.attr("zero_point"))};
  }
  return operand;
}

std::vector<Operand> NodeArgument::ToOperands(const Argument& argument,
                                              nb::handle list) {
  std::vector<Operand> operands;
  for (const nb::handle description : list) {
    operands.push_back(ToOperand(argument, description));
  }
  return operands;
}

// A tuple holds ints, a list holds tensors, and None is any other type.
Attribute NodeArgument::ToAttribute(const Argument& argument,
                                    nb::handle value) {
  if (value.is_none()) return {};
  if (PyBool_Check(value.ptr())) return value.ptr() == Py_True;
  if (PyLong_Check(value.ptr())) return ToInt(argument, value);
  if (PyFloat_Check(value.ptr())) return nb::cast<double>(value);
  if (PyUnicode_Check(value.ptr())) return ToString(value);
  if (PyList_Check(value.ptr())) return ToOperands(argument, value);
  if (!PyTuple_Check(value.ptr())) {
    const DType dtype = ToDType(argument, value, SubByte::kOwnType);
    const bool is_narrow =
        internal::IsFloat8(dtype) || internal::IsSubByte(dtype);
    return is_narrow ? dtype : ToNumericDType(argument, value);
  }
  std::vector<int64_t> list;
  for (const nb::handle item : value) list.push_back(ToInt(argument, item));
  return list;
}

}  // namespace axial::python
