// Reads the arguments that several frameworks' norms share.
#ifndef AXIAL_OPS_DIALECTS_NORM_ARGUMENTS_H_
#define AXIAL_OPS_DIALECTS_NORM_ARGUMENTS_H_

#include <cstddef>
#include <cstdint>
#include <optional>

#include "absl/strings/string_view.h"
#include "absl/strings/substitute.h"
#include "axial/ops/dialects/families/norm.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/symbolic.h"

namespace axial::internal::dialects {

// A line is the last `count` axes. `name` and `unit` say what has that count.
inline void SetLastAxes(NodeReader& reader, NormOp& op, absl::string_view name,
                        absl::string_view unit, std::optional<size_t> count) {
  op.axes.to_end = true;
  op.axes.list.name = name;
  op.axes.list.items->assign(1, SymbolicDim::Unknown());
  if (!count) return;
  const auto& shape = op.input->type.shape;
  const size_t most = shape ? shape->size() : size_t{kMaxRank};
  if (*count < 1 || *count > most) {
    reader.Fail(absl::Substitute("$0 has $1 $2, but must have from 1 to $3",
                                 name, *count, unit, most));
  }
  op.axes.list.items->front() = -static_cast<int64_t>(*count);
}

inline void SetNormalizedShape(NodeReader& reader, NormOp& op,
                               const IntList& extents) {
  op.line_shape = reader.Required("normalized_shape", extents);
  SetLastAxes(
      reader, op, "normalized_shape", "elements",
      extents.items ? std::optional(extents.items->size()) : std::nullopt);
  op.fit = NormOp::kTrailing;
}

// `groups` is absent for an instance norm.
inline void SetChannels(NodeReader& reader, NormOp& op,
                        NormOp::Channels channels,
                        const IntList* groups = nullptr) {
  op.channels = channels;
  op.fit = NormOp::kPerChannel;
  op.min_rank = 2;
  // Execution cuts the channels into two axes.
  op.max_rank = kMaxRank - 1;
  if (groups != nullptr) op.groups = reader.Single(*groups);
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_NORM_ARGUMENTS_H_
