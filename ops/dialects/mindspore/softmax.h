// MindSpore's Softmax and LogSoftmax.
#ifndef AXIAL_OPS_DIALECTS_MINDSPORE_SOFTMAX_H_
#define AXIAL_OPS_DIALECTS_MINDSPORE_SOFTMAX_H_

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/softmax.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/mindspore/dialect.h"
#include "axial/ops/dialects/reader.h"

namespace axial::internal::dialects::mindspore {

inline SoftmaxOp ReadSoftmax(NodeReader& reader, bool log) {
  SoftmaxOp op(reader.Data("x input input_x logits"), log);
  const IntList axis = ReadInts(reader, "axis");
  // Softmax has a list, but its kernels take only one of a single axis.
  op.axes.list = axis.name.empty() ? IntList::Of({-1}) : reader.Single(axis);
  return op;
}

inline constexpr OpEntry kSoftmaxOps[] = {
    {&kDialect, "Softmax SoftMax", With<ReadSoftmax, false>},
    {&kDialect, "LogSoftmax", With<ReadSoftmax, true>},
};

}  // namespace axial::internal::dialects::mindspore

#endif  // AXIAL_OPS_DIALECTS_MINDSPORE_SOFTMAX_H_
