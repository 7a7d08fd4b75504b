// Whole-model shape inference over ONNX's protobuf classes.
#ifndef AXIAL_BINDINGS_ONNX_INFER_MODEL_H_
#define AXIAL_BINDINGS_ONNX_INFER_MODEL_H_

#include <onnx/onnx_pb.h>

#include <utility>

#include "axial/bindings/onnx/model_reader.h"
#include "axial/bindings/onnx/model_writer.h"
#include "axial/ops/graph/infer.h"
#include "axial/ops/graph/inference.h"
#include "axial/ops/graph/model.h"

namespace axial {

// Writes the type and shape of every value into `model`, and returns the
// report. After an error `model` is unchanged. `read_external` gives the bytes
// of a tensor in external data, and is called only if a shape needs them.
//
//   graph::Inference report = InferOnnxModel(model, {{"x", {2, 3}}});
//   if (!report.ok()) std::cerr << report.error;
inline graph::Inference InferOnnxModel(
    ONNX_NAMESPACE::ModelProto& model, const graph::InputShapes& inputs = {},
    internal::ExternalData read_external = nullptr) {
  internal::ModelReader reader(std::move(read_external));
  const graph::Model plain = reader.Read(model);
  graph::Inference inference = graph::InferModel(plain, inputs);
  if (!inference.ok()) return inference;
  for (const auto& [subgraph, proto] : reader.subgraphs()) {
    const auto found = inference.subgraphs.find(subgraph);
    if (found == inference.subgraphs.end()) continue;
    internal::WriteGraph(found->second, /*keep_inputs=*/false, *proto);
  }
  internal::WriteGraph(inference.main, inputs.empty(), *model.mutable_graph());
  // Their keys point into `plain`.
  inference.subgraphs.clear();
  return inference;
}

}  // namespace axial

#endif  // AXIAL_BINDINGS_ONNX_INFER_MODEL_H_
