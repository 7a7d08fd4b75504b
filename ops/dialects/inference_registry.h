// The built-in dialects, for inference and export. Needs no kernel.
#ifndef AXIAL_OPS_DIALECTS_INFERENCE_REGISTRY_H_
#define AXIAL_OPS_DIALECTS_INFERENCE_REGISTRY_H_

#include "axial/ops/dialects/builtin.h"
#include "axial/ops/dialects/families.h"
#include "axial/ops/dialects/registry.h"

namespace axial {

// Returns the ops of the dialects "onnx", "tflite", "paddle" and "mindspore".
// They infer and export, but do not plan. Build it once, in one file: that
// file compiles the dialects, and the others need only "registry.h".
inline Registry InferenceRegistry() {
  return internal::dialects::BuiltinRegistry(internal::dialects::kFamilies,
                                             nullptr);
}

}  // namespace axial

#endif  // AXIAL_OPS_DIALECTS_INFERENCE_REGISTRY_H_
