// graph::InferModel, compiled apart from Python for the reason in registry.h.
#ifndef AXIAL_BINDINGS_PYTHON_INFER_MODEL_H_
#define AXIAL_BINDINGS_PYTHON_INFER_MODEL_H_

#include "axial/ops/graph/inference.h"
#include "axial/ops/graph/model.h"

namespace axial::python {

graph::Inference Infer(const graph::Model& model,
                       const graph::InputShapes& inputs);

}  // namespace axial::python

#endif  // AXIAL_BINDINGS_PYTHON_INFER_MODEL_H_
