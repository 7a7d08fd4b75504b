// Reads DLPack's tensors, for the C API and the Python module.
#ifndef AXIAL_BINDINGS_DLPACK_DL_TENSOR_H_
#define AXIAL_BINDINGS_DLPACK_DL_TENSOR_H_

#include <string_view>

#include "axial/ops/shape/dtype.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"
#include "dlpack/dlpack.h"

namespace axial::internal {

// A type that is not one of axial's is opaque if it fills 1 to 16 whole bytes,
// and otherwise gives a DType of size 0.
DType FromDlDataType(DLDataType type);

// Whether such an opaque type holds complex numbers, as complex32 does.
bool IsOpaqueComplex(DLDataType type);

// Sets `view` to the elements of `tensor`, without reading them. Refuses null,
// memory that is not the CPU's, and all that CheckSpec does.
Status ReadDlTensor(std::string_view op, std::string_view argument,
                    const DLTensor* tensor, MutableTensorView& view);

}  // namespace axial::internal

#endif  // AXIAL_BINDINGS_DLPACK_DL_TENSOR_H_
