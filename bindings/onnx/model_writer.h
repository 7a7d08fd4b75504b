// Writes inferred types into a GraphProto.
#ifndef AXIAL_BINDINGS_ONNX_MODEL_WRITER_H_
#define AXIAL_BINDINGS_ONNX_MODEL_WRITER_H_

#include <onnx/onnx_pb.h>

#include <cstddef>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "axial/ops/graph/expression.h"
#include "axial/ops/graph/inference.h"
#include "axial/ops/graph/model.h"

namespace axial::internal {

// With `only_blanks`, an extent that has a number or a name keeps its words.
inline void WriteType(const graph::ValueType& type, bool only_blanks,
                      ONNX_NAMESPACE::TypeProto* proto) {
  if (type.optional)
    proto = proto->mutable_optional_type()->mutable_elem_type();
  if (type.kind == graph::ValueType::kSequence) {
    proto = proto->mutable_sequence_type()->mutable_elem_type();
  }
  auto& tensor = *proto->mutable_tensor_type();
  tensor.set_elem_type(type.element_type);
  if (!type.shape) return tensor.clear_shape();
  auto& dims = *tensor.mutable_shape()->mutable_dim();
  if (static_cast<size_t>(dims.size()) != type.shape->size()) dims.Clear();
  int axis = 0;
  for (const Expression& extent : *type.shape) {
    auto& dim = axis < dims.size() ? dims[axis] : *dims.Add();
    ++axis;
    const std::string& text = dim.dim_param();
    if (only_blanks && !text.empty() && text != "?" && text != "-1") continue;
    dim.clear_value();
    if (extent.number()) {
      dim.set_dim_value(*extent.number());
    } else if (!extent.is_unknown()) {
      dim.set_dim_param(graph::DimParam(extent));
    }
  }
}

// ONNX has no way to write a shape without an element type.
inline bool IsWritable(const graph::ValueType& type) {
  return type.kind != graph::ValueType::kUnknown &&
         type.element_type != graph::kUndefined;
}

inline void WriteGraph(const graph::GraphTypes& types, bool keep_inputs,
                       ONNX_NAMESPACE::GraphProto& proto) {
  const auto write = [](const graph::ValueType& type, bool only_blanks,
                        ONNX_NAMESPACE::ValueInfoProto& info) {
    if (IsWritable(type)) WriteType(type, only_blanks, info.mutable_type());
  };
  for (int i = 0; i < proto.input_size(); ++i) {
    write(types.values[i].type, keep_inputs, *proto.mutable_input(i));
  }
  std::unordered_set<std::string> outputs;
  for (int i = 0; i < proto.output_size(); ++i) {
    write(types.outputs[i], false, *proto.mutable_output(i));
    outputs.insert(proto.output(i).name());
  }
  std::unordered_map<std::string, ONNX_NAMESPACE::ValueInfoProto> declared;
  for (auto& info : *proto.mutable_value_info())
    declared[info.name()].Swap(&info);
  proto.clear_value_info();
  for (size_t i = proto.input_size(); i < types.values.size(); ++i) {
    const graph::ValueInfo& value = types.values[i];
    auto& info = declared[value.name];
    info.set_name(value.name);
    write(value.type, false, info);
    if (info.has_type() && outputs.count(value.name) == 0) {
      proto.add_value_info()->Swap(&info);
    }
  }
  // Only the pointers move, so subgraphs stay where they are.
  auto& nodes = *proto.mutable_node();
  const std::vector<ONNX_NAMESPACE::NodeProto*> old(nodes.pointer_begin(),
                                                    nodes.pointer_end());
  auto next = nodes.pointer_begin();
  for (const size_t index : types.order) *next++ = old[index];
}

}  // namespace axial::internal

#endif  // AXIAL_BINDINGS_ONNX_MODEL_WRITER_H_
