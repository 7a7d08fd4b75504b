#include "axial/bindings/python/infer_model.h"

#include "axial/ops/graph/infer.h"

namespace axial::python {

graph::Inference Infer(const graph::Model& model,
                       const graph::InputShapes& inputs) {
  return graph::InferModel(model, inputs);
}

}  // namespace axial::python
