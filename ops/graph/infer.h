// Infers the type and shape of every value in an ONNX model. docs/models.md
// gives the assumptions under which each extent holds.
#ifndef AXIAL_OPS_GRAPH_INFER_H_
#define AXIAL_OPS_GRAPH_INFER_H_

#include "axial/ops/graph/constants.h"
#include "axial/ops/graph/inference.h"
#include "axial/ops/graph/model.h"
#include "axial/ops/graph/walker.h"

namespace axial::graph {

// `inputs` replaces declared shapes, and binds the names that it replaces
// throughout the model. An extent that depends on data gets a new name, and an
// unknown op keeps what the model declares. The result has an error if the
// model is malformed or cannot run.
//
//   Model model{{{{"x", ValueType::Tensor(kFloat32, {Expression::Name("n"),
//   3})}},
//                {{"Flatten", {"x"}, {"y"}, {{"axis", {0}}}}}},
//               /*opset=*/21};
//   InferModel(model).main.Find("y")->shape  // {1, 3*n}
inline Inference InferModel(const Model& model,
                            const InputShapes& inputs = {}) {
  internal::LazyConstants constants;
  while (true) {
    Inference inference = internal::Walker(model, constants).Walk(inputs);
    if (!inference.ok() || !constants.ReadNeeded()) return inference;
  }
}

}  // namespace axial::graph

#endif  // AXIAL_OPS_GRAPH_INFER_H_
