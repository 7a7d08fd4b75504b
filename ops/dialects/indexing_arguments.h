// The arguments of the indexing ops that several frameworks share.
#ifndef AXIAL_OPS_DIALECTS_INDEXING_ARGUMENTS_H_
#define AXIAL_OPS_DIALECTS_INDEXING_ARGUMENTS_H_

#include <cstdint>
#include <optional>

#include "absl/strings/substitute.h"
#include "axial/ops/dialects/choice.h"
#include "axial/ops/dialects/families/slice.h"
#include "axial/ops/dialects/families/split.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/names.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/depth_to_space.h"

namespace axial::internal::dialects {

inline int64_t RequiredInt(NodeReader& reader, Names names) {
  if (!reader.HasAttribute(names)) reader.Missing(names);
  return reader.Int(names, 1);
}

inline SliceMasks ReadSliceMasks(NodeReader& reader) {
  return {reader.Int("begin_mask beginMask", 0),
          reader.Int("end_mask endMask", 0),
          reader.Int("ellipsis_mask ellipsisMask", 0),
          reader.Int("new_axis_mask newAxisMask", 0),
          reader.Int("shrink_axis_mask shrinkAxisMask", 0)};
}

// Reads the attribute, of which 0 means that it is unset, and `outputs`.
inline void ReadPartCount(NodeReader& reader, Names names, SplitOp& op) {
  op.outputs = reader.OutputCount();
  if (names.empty()) return;
  const absl::string_view name = FirstName(names);
  op.count_name = {name.data(), name.size()};
  if (const int64_t count = reader.Int(names, 0); count != 0) op.count = count;
}

inline DepthOrder ReadDepthOrder(NodeReader& reader) {
  return ReadChoice(reader, "mode", {{0, "DCR"}, {1, "CRD"}}) == 0
             ? DepthOrder::kDcr
             : DepthOrder::kCrd;
}

// Pads in a tensor, with a row of two for each axis or, if `may_be_flat`, in a
// vector.
inline IntList ReadPairs(NodeReader& reader, const Operand* tensor,
                         bool may_be_flat) {
  const IntList pads =
      reader.IntsIn("paddings", tensor, {std::nullopt, may_be_flat ? 1 : 2, 2});
  if (tensor == nullptr || !tensor->type.shape ||
      tensor->type.shape->rank() != 2)
    return pads;
  if (const int64_t width = (*tensor->type.shape)[1].number().value_or(2);
      width != 2) {
    reader.Fail(absl::Substitute(
        "paddings has rows of $0, but must have rows of 2", width));
  }
  return pads;
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_INDEXING_ARGUMENTS_H_
