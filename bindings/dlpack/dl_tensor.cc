#include "axial/bindings/dlpack/dl_tensor.h"

#include <cstdint>
#include <string_view>

#include "axial/ops/address_space.h"
#include "axial/ops/plan/checks.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"

namespace axial::internal {
namespace {

// DLPack 1.1 numbers ONNX's float8 types from here, in the order of DType.
constexpr int kDLFloat8E4M3FN = 10;
// A later DLPack's pair of bfloat16.
constexpr int kDLBcomplex = 18;

bool IsCpuMemory(DLDeviceType device) {
  return device == kDLCPU || device == kDLCUDAHost || device == kDLROCMHost;
}

}  // namespace

DType FromDlDataType(DLDataType type) {
  const int bits = type.bits * type.lanes;
  if (type.lanes == 1) {
    const bool is_word = bits == 8 || bits == 16 || bits == 32 || bits == 64;
    if (is_word && (type.code == kDLInt || type.code == kDLUInt)) {
      return IntegerType(bits / 8, type.code == kDLInt);
    }
    if (type.code == kDLFloat && bits == 16) return DType::kFloat16;
    if (type.code == kDLFloat && bits == 32) return DType::kFloat32;
    if (type.code == kDLFloat && bits == 64) return DType::kFloat64;
    if (type.code == kDLBfloat && bits == 16) return DType::kBFloat16;
    if (type.code == kDLComplex && bits == 64) return DType::kComplex64;
    if (type.code == kDLComplex && bits == 128) return DType::kComplex128;
    if (type.code == kDLBool && bits == 8) return DType::kBool;
    const int float8 =
        static_cast<int>(DType::kFloat8E4M3FN) + (type.code - kDLFloat8E4M3FN);
    if (bits == 8 && IsFloat8(static_cast<DType>(float8)))
      return static_cast<DType>(float8);
  }
  return OpaqueDType(bits % 8 == 0 ? bits / 8 : 0);
}

bool IsOpaqueComplex(DLDataType type) {
  return (type.code == kDLComplex || type.code == kDLBcomplex) &&
         !IsComplex(FromDlDataType(type));
}

Status ReadDlTensor(std::string_view op, std::string_view argument,
                    const DLTensor* tensor, MutableTensorView& view) {
  if (tensor == nullptr) {
    return Invalid(op, argument, " is null, but must be a DLTensor");
  }
  if (!IsCpuMemory(tensor->device.device_type)) {
    return Invalid(op, argument, " device type is ",
                   static_cast<int32_t>(tensor->device.device_type),
                   ", but must be kDLCPU, kDLCUDAHost or kDLROCMHost");
  }
  if (tensor->ndim < 0 || tensor->ndim > kMaxRank) {
    return Invalid(op, argument, " rank is ", tensor->ndim,
                   ", but must be in [0, ", kMaxRank, "]");
  }
  if (tensor->ndim > 0 && tensor->shape == nullptr) {
    return Invalid(op, argument, " shape is null, but must hold ", tensor->ndim,
                   " extents");
  }
  const DType dtype = FromDlDataType(tensor->dtype);
  if (SizeOf(dtype) == 0) {
    return Invalid(op, argument, " dtype has ", tensor->dtype.lanes,
                   " lanes of ", tensor->dtype.bits,
                   " bits, but must fill 1 to 16 whole bytes");
  }
  if (tensor->byte_offset >= static_cast<uint64_t>(kMaxBytes)) {
    return Invalid(op, argument, " byte_offset is ", tensor->byte_offset,
                   ", but must be below 2^", kSizeBits);
  }
  void* const data =
      tensor->data == nullptr
          ? nullptr
          : static_cast<char*>(tensor->data) + tensor->byte_offset;
  const IntSpan shape(tensor->shape, tensor->ndim);
  view = tensor->strides == nullptr
             ? MutableTensorView(data, dtype, shape)
             : MutableTensorView(data, dtype, shape,
                                 IntSpan(tensor->strides, tensor->ndim));
  return CheckSpec(op, argument, view);
}

}  // namespace axial::internal
