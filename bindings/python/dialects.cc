// Binds the registry's inference and export. axial/_dialects.py names the
// parameters.
#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>

#include "axial/bindings/python/array.h"
#include "axial/bindings/python/dtypes.h"
#include "axial/bindings/python/module.h"
#include "axial/bindings/python/node_argument.h"
#include "axial/bindings/python/registry.h"

namespace axial::python {
namespace {

template <typename T>
T OrRaise(absl::StatusOr<T> result) {
  RaiseIfError(result.status());
  return *std::move(result);
}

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
  module.def("min_opset", MinOpset);
  module.def("to_onnx", ToOnnx);
  module.def("as_array", AsArray, nb::arg(), nb::arg(), nb::arg().none());
  module.def("ops", Ops);
}

}  // namespace axial::python
