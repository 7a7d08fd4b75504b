// The ops of the first release, whose names a user cannot register. Any other
// built-in op gives way, since a program may have had its own before it.
#ifndef AXIAL_OPS_DIALECTS_FIRST_RELEASE_H_
#define AXIAL_OPS_DIALECTS_FIRST_RELEASE_H_

#include <algorithm>
#include <iterator>
#include <utility>

#include "absl/strings/string_view.h"
#include "axial/ops/dialects/names.h"

namespace axial::internal::dialects {

// Never add to this.
inline constexpr std::pair<absl::string_view, Names> kFirstRelease[] = {
    {"onnx",
     "ArgMax ArgMin Cast CumProd CumSum Flatten ReduceL1 ReduceL2 ReduceLogSum "
     "ReduceLogSumExp ReduceMax ReduceMean ReduceMin ReduceProd ReduceSum "
     "ReduceSumSquare Reshape Squeeze Transpose Unsqueeze"},
    {"tflite",
     "ARG_MAX ARG_MIN ArgMax ArgMin CAST CUMSUM Cast CumSum EXPAND_DIMS "
     "ExpandDims MEAN Mean REDUCE_ALL REDUCE_ANY REDUCE_MAX REDUCE_MIN "
     "REDUCE_PROD RESHAPE ReduceAll ReduceAny ReduceMax ReduceMin ReduceProd "
     "Reshape SQUEEZE SUM Squeeze Sum TRANSPOSE Transpose"},
    {"paddle",
     "all amax amin any arg_max arg_min argmax argmin cast cummax cummin "
     "cumprod cumsum flatten flatten2 flatten_contiguous_range logcumsumexp "
     "logsumexp max mean min prod reduce_all reduce_amax reduce_amin "
     "reduce_any reduce_max reduce_mean reduce_min reduce_prod reduce_sum "
     "reshape reshape2 squeeze squeeze2 sum transpose transpose2 unsqueeze "
     "unsqueeze2"},
    {"mindspore",
     "ArgMax ArgMaxFusion ArgMin ArgMinFusion Cast CumSum ExpandDims Flatten "
     "Reduce ReduceAll ReduceAny ReduceFusion ReduceMax ReduceMean ReduceMin "
     "ReduceProd ReduceSum Reshape Squeeze Transpose Unsqueeze"},
};

inline bool IsInFirstRelease(absl::string_view dialect, absl::string_view op) {
  return std::any_of(std::begin(kFirstRelease), std::end(kFirstRelease),
                     [&](const auto& ops) {
                       return ops.first == dialect && IsAmong(op, ops.second);
                     });
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FIRST_RELEASE_H_
