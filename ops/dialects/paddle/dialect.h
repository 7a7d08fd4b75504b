// What PaddlePaddle's ops share. An op has PIR's name, which starts with
// "pd_op.", the same name bare, and its name in the older programs.
#ifndef AXIAL_OPS_DIALECTS_PADDLE_DIALECT_H_
#define AXIAL_OPS_DIALECTS_PADDLE_DIALECT_H_

#include <cstdint>
#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/dtype_codes.h"
#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/cast.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/names.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/dtype.h"

namespace axial::internal::dialects::paddle {

inline constexpr Dialect kDialect = {
    "paddle",
    "op_role op_role_var op_namescope op_callstack op_device with_quant_attr "
    "use_mkldnn use_onednn mkldnn_data_type onednn_data_type use_quantizer "
    "use_cudnn data_format in_dtype is_test stop_gradient "
    "struct_name name origin_id chunk_id persistable trainable "
    // What the quantisation passes leave.
    "*_threshold *_quant_scale *.min *.max skip_quant quantization_type "
    "bit_length activation_bits quantize_weight_bits enable_int8 "
    "support_int8 Input_scale X_scale out_scale weight_scale"};

// VarType, as older programs store it.
inline constexpr DTypeCodes kVarTypes = CodesOf({
    {DType::kBool, 0},
    {DType::kInt16, 1},
    {DType::kInt32, 2},
    {DType::kInt64, 3},
    {DType::kFloat16, 4},
    {DType::kFloat32, 5},
    {DType::kFloat64, 6},
    {DType::kUInt8, 20},
    {DType::kInt8, 21},
    {DType::kBFloat16, 22},
    {DType::kComplex64, 23},
    {DType::kComplex128, 24},
    {DType::kFloat8E4M3FN, 32},
    {DType::kFloat8E5M2, 33},
    {DType::kUInt16, 36},
    {DType::kUInt32, 37},
    {DType::kUInt64, 38},
});

// phi::DataType, as PIR stores it. 0 is undefined.
inline constexpr DTypeCodes kPirTypes = CodesOf({
    {DType::kBool, 1},
    {DType::kUInt8, 2},
    {DType::kInt8, 3},
    {DType::kUInt16, 4},
    {DType::kInt16, 5},
    {DType::kUInt32, 6},
    {DType::kInt32, 7},
    {DType::kUInt64, 8},
    {DType::kInt64, 9},
    {DType::kFloat32, 10},
    {DType::kFloat64, 11},
    {DType::kComplex64, 12},
    {DType::kComplex128, 13},
    {DType::kFloat16, 15},
    {DType::kBFloat16, 16},
    {DType::kFloat8E4M3FN, 17},
    {DType::kFloat8E5M2, 18},
});

inline bool IsPir(const NodeReader& reader) {
  return absl::StartsWith(reader.op(), "pd_op.");
}

// Only the older programs write their slots with a capital.
inline bool IsOlderProgram(const NodeReader& reader) {
  return !IsPir(reader) && reader.HasSlot("X");
}

inline bool IsBefore(const NodeReader& reader, int64_t major, int64_t minor) {
  const std::optional<Version>& version = reader.node().version;
  return version &&
         std::pair(version->major, version->minor) < std::pair(major, minor);
}

inline std::optional<DType> ReadType(NodeReader& reader, Names names) {
  return IsPir(reader) ? reader.Type(names, kPirTypes, 0)
                       : reader.Type(names, kVarTypes);
}

inline constexpr Names kInput = "x X";
inline constexpr CastRules kCastRules = {ComplexCast::kEitherPartIsTrue};

// Release 2.5 introduced rank 0.
inline bool LacksScalars(const NodeReader& reader) {
  return IsBefore(reader, 2, 5);
}

// The dtype in which the log ops compute.
constexpr DType ForLogs(DType dtype) {
  return IsInteger(dtype) ? DType::kFloat32 : dtype;
}

// A list of tensors overrides a tensor, which overrides the attribute.
inline IntList ReadInts(NodeReader& reader, Names attribute, Names tensor,
                        Names tensors) {
  IntList lists[] = {reader.List(attribute, NodeReader::kListIntOrTensors),
                     reader.TensorList(tensor), reader.VariadicInts(tensors)};
  return lists[!lists[2].name.empty() ? 2 : !lists[1].name.empty() ? 1 : 0];
}

inline IntList ReadAxes(NodeReader& reader, Names attribute) {
  return ReadInts(reader, attribute, "axis AxisTensor AxesTensor",
                  "AxisTensorList AxesTensorList");
}

// Reads one axis, or `flatten`, which overrides it.
inline AxisArgument ReadAxis(NodeReader& reader, Names attribute,
                             const IntList& otherwise) {
  AxisArgument axis;
  axis.list = ReadAxes(reader, attribute);
  if (axis.list.name.empty()) axis.list = otherwise;
  if (reader.Flag("flatten")) {
    axis.list = {};
  } else if (!axis.list.name.empty()) {
    axis.list = reader.Single(axis.list);
  }
  axis.empty_is_all = axis.list.empty();
  axis.of_scalar = ScalarAxes::kZeroOrMinusOne;
  return axis;
}

}  // namespace axial::internal::dialects::paddle

#endif  // AXIAL_OPS_DIALECTS_PADDLE_DIALECT_H_
