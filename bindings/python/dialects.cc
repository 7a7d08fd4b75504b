// Binds the registry. axial/_dialects.py names the parameters and describes
// each tensor as a _Operand.
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "axial/bindings/python/arguments.h"
#include "axial/bindings/python/array.h"
#include "axial/bindings/python/dtypes.h"
#include "axial/bindings/python/module.h"
#include "axial/ops/dialects/errors.h"
#include "axial/ops/dialects/execution_registry.h"
#include "axial/ops/dialects/step_plan.h"

namespace axial::python {
namespace {

const Registry& TheRegistry() {
  static const auto* const registry = new Registry(ExecutionRegistry());
  return *registry;
}

nb::str ToStr(std::string_view text) {
  return nb::str(text.data(), text.size());
}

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

template <typename T>
T OrRaise(absl::StatusOr<T> result) {
  RaiseIfError(result.status());
  return *std::move(result);
}

// ml_dtypes keeps each element of a sub-byte type in a byte of its own. That
// makes it an opaque type to a kernel, and its own type to inference.
enum class SubByte : bool { kOwnType, kOpaque };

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

// A Node, and the arrays that it borrows.
class NodeArgument {
 public:
  // `description` is a _Node.
  explicit NodeArgument(nb::handle description,
                        SubByte sub_byte = SubByte::kOwnType)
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

  const Node& node() const { return node_; }

  // Only the input can tell which opaque type an output has.
  nb::object NumpyDType(DType dtype) const {
    return IsOpaque(dtype) ? opaque_ : ToNumpyDType(dtype);
  }

  // The fields of a TensorType.
  nb::object Describe(const TensorType& type) const {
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

  // What a plan of this node takes as its inputs.
  std::vector<const void*> Addresses(const NodePlan& plan) const {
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

 private:
  static bool IsOpaque(DType dtype) {
    return internal::ClassOf(dtype) == internal::TypeClass::kOpaque;
  }

  static std::vector<SymbolicDim> ToDims(const Argument& argument,
                                         nb::handle list) {
    std::vector<SymbolicDim> dims;
    for (const nb::handle dim : list) {
      dims.push_back(dim.is_none() ? SymbolicDim::Unknown()
                     : PyUnicode_Check(dim.ptr())
                         ? SymbolicDim(ToString(dim))
                         : SymbolicDim(ToInt(argument, dim)));
    }
    return dims;
  }

  Operand ToOperand(const Argument& argument, nb::handle description) {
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
      const Array input = Array::Input(argument, array);
      arrays_.push_back(input.object());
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

  std::vector<Operand> ToOperands(const Argument& argument, nb::handle list) {
    std::vector<Operand> operands;
    for (const nb::handle description : list) {
      operands.push_back(ToOperand(argument, description));
    }
    return operands;
  }

  // A tuple holds ints, a list holds tensors, and None is any other type.
  Attribute ToAttribute(const Argument& argument, nb::handle value) {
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

  SubByte sub_byte_;
  Node node_;
  std::string label_;
  std::vector<nb::object> arrays_;
  nb::object opaque_;
};

// Passes everything on to an axial._onnx_builder.ModelBuilder.
class PythonBuilder final : public GraphBuilder {
 public:
  PythonBuilder(nb::handle builder, int opset)
      : builder_(builder), opset_(opset) {}

  int opset() const override { return opset_; }
  std::string InputName(const Operand& input) override {
    return ToString(builder_.attr("input_name")(ToStr(input.name)));
  }
  std::string OutputName(int output) override {
    return ToString(builder_.attr("output_name")(output));
  }
  void ExpectShape(int output, const SymbolicShape& shape) override {
    nb::list dims;
    for (const SymbolicDim& dim : shape) dims.append(ToStr(dim.ToString()));
    builder_.attr("expect_shape")(output, dims);
  }
  std::string TemporaryName(std::string_view hint) override {
    return ToString(builder_.attr("temporary_name")(ToStr(hint)));
  }

  void AddConstant(const std::string& name, const TensorView& value) override {
    const size_t size =
        internal::ElementCount(value.shape()) * SizeOf(value.dtype());
    builder_.attr("add_constant")(ToStr(name), ToNumpyDType(value.dtype()),
                                  ToPython(IntSpan(value.shape())),
                                  nb::bytes(value.data(), size));
  }

  void AddNode(const OnnxNode& node) override {
    const nb::dict attributes;
    for (const auto& [name, value] : node.attributes) {
      attributes[ToStr(name)] =
          std::visit([](const auto& item) { return ToPython(item); }, value);
    }
    builder_.attr("add_node")(ToStr(node.op_type), ToPython(node.inputs),
                              ToPython(node.outputs), attributes);
  }

 private:
  template <typename T>
  static nb::object ToPython(const T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
      return nb::cast(value);
    } else if constexpr (std::is_same_v<T, std::string>) {
      return ToStr(value);
    } else {
      nb::list list;
      for (const auto& item : value) list.append(ToPython(item));
      return list;
    }
  }

  nb::handle builder_;
  int opset_;
};

nb::list Infer(nb::handle description) {
  const NodeArgument argument(description);
  nb::list types;
  for (const TensorType& type : OrRaise(TheRegistry().Infer(argument.node()))) {
    types.append(argument.Describe(type));
  }
  return types;
}

nb::list Run(nb::handle description) {
  const NodeArgument argument(description, SubByte::kOpaque);
  const auto planned = TheRegistry().Plan(argument.node());
  if (!planned.ok()) {
    // This error names a sub-byte type, where the other would say "opaque".
    RaiseIfError(TheRegistry().Plan(NodeArgument(description).node()).status());
    RaiseIfError(planned.status());
  }
  const NodePlan* const plan = planned->get();
  const std::vector<const void*> inputs = argument.Addresses(*plan);
  nb::list arrays;
  std::vector<void*> outputs;
  for (const TensorType& type : plan->outputs()) {
    const Array output =
        Array::Empty(argument.NumpyDType(type.dtype), *type.concrete_shape());
    arrays.append(output.object());
    outputs.push_back(output.view().data());
  }
  RaiseIfError([&] {
    const nb::gil_scoped_release release;
    return plan->Run(inputs, outputs);
  }());
  return arrays;
}

int MinOpset(nb::handle description) {
  return OrRaise(TheRegistry().MinOpset(NodeArgument(description).node()))
      .opset;
}

void ToOnnx(nb::handle description, int opset, nb::handle builder) {
  PythonBuilder adapter(builder, opset);
  RaiseIfError(TheRegistry().ToOnnx(NodeArgument(description).node(), adapter));
}

nb::object AsArray(nb::handle op, nb::handle name, nb::handle value) {
  return ToNumpy({ToString(op), ToString(name)}, value);
}

nb::list Ops(nb::handle dialect) {
  const std::string name = ToString(dialect);
  nb::list ops;
  for (const std::string& op : TheRegistry().Ops(name)) ops.append(ToStr(op));
  if (ops.empty()) RaiseIfError(TheRegistry().Find(name, "ops").status());
  return ops;
}

}  // namespace

void DefineDialects(nb::module_& module) {
  module.def("infer", Infer);
  module.def("run", Run);
  module.def("min_opset", MinOpset);
  module.def("to_onnx", ToOnnx);
  module.def("as_array", AsArray, nb::arg(), nb::arg(), nb::arg().none());
  module.def("ops", Ops);
}

}  // namespace axial::python
