// Applies elementwise kernels between blocks of any strides.
#ifndef AXIAL_RUNTIME_COPY_CONVERSION_H_
#define AXIAL_RUNTIME_COPY_CONVERSION_H_

#include "axial/ops/plan/copy_kernels.h"
#include "axial/runtime/block.h"
#include "axial/runtime/kernel.h"

namespace axial::internal {

// One kernel, or two with a dtype between them. None is a plain copy.
struct Conversion {
  Kernel<CastArguments> first = {};
  DType between = DType::kFloat32;
  Kernel<CastArguments> second = {};
  CastArguments arguments = {};
};

// The blocks have the same extents, and do not overlap. A kernel sees complex
// numbers as their parts.
void Apply(const Conversion& conversion, Block from, Block to);

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_COPY_CONVERSION_H_
