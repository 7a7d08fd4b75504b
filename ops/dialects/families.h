// The list of the families. docs/dialects.md says how to add one.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_H_

#include <tuple>

#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/mindspore/arg.h"
#include "axial/ops/dialects/mindspore/cast.h"
#include "axial/ops/dialects/mindspore/indexing.h"
#include "axial/ops/dialects/mindspore/norm.h"
#include "axial/ops/dialects/mindspore/reduce.h"
#include "axial/ops/dialects/mindspore/scan.h"
#include "axial/ops/dialects/mindspore/softmax.h"
#include "axial/ops/dialects/mindspore/topk.h"
#include "axial/ops/dialects/mindspore/transpose.h"
#include "axial/ops/dialects/mindspore/variance.h"
#include "axial/ops/dialects/mindspore/views.h"
#include "axial/ops/dialects/onnx/arg.h"
#include "axial/ops/dialects/onnx/cast.h"
#include "axial/ops/dialects/onnx/indexing.h"
#include "axial/ops/dialects/onnx/norm.h"
#include "axial/ops/dialects/onnx/reduce.h"
#include "axial/ops/dialects/onnx/scan.h"
#include "axial/ops/dialects/onnx/softmax.h"
#include "axial/ops/dialects/onnx/topk.h"
#include "axial/ops/dialects/onnx/transpose.h"
#include "axial/ops/dialects/onnx/views.h"
#include "axial/ops/dialects/paddle/arg.h"
#include "axial/ops/dialects/paddle/cast.h"
#include "axial/ops/dialects/paddle/indexing.h"
#include "axial/ops/dialects/paddle/norm.h"
#include "axial/ops/dialects/paddle/reduce.h"
#include "axial/ops/dialects/paddle/scan.h"
#include "axial/ops/dialects/paddle/softmax.h"
#include "axial/ops/dialects/paddle/topk.h"
#include "axial/ops/dialects/paddle/transpose.h"
#include "axial/ops/dialects/paddle/variance.h"
#include "axial/ops/dialects/paddle/views.h"
#include "axial/ops/dialects/tflite/arg.h"
#include "axial/ops/dialects/tflite/cast.h"
#include "axial/ops/dialects/tflite/indexing.h"
#include "axial/ops/dialects/tflite/norm.h"
#include "axial/ops/dialects/tflite/reduce.h"
#include "axial/ops/dialects/tflite/scan.h"
#include "axial/ops/dialects/tflite/softmax.h"
#include "axial/ops/dialects/tflite/topk.h"
#include "axial/ops/dialects/tflite/transpose.h"
#include "axial/ops/dialects/tflite/views.h"

namespace axial::internal::dialects {

inline constexpr std::tuple kFamilies = {
    Family<ArgOp>{
        {onnx::kArgOps, tflite::kArgOps, paddle::kArgOps, mindspore::kArgOps}},
    Family<CastOp>{{onnx::kCastOps, tflite::kCastOps, paddle::kCastOps,
                    mindspore::kCastOps}},
    Family<GatherOp, GatherElementsOp, ConcatOp, SplitOp, SliceOp, ExpandOp,
           TileOp, PadOp, BlocksOp, ShapeOfOp>{
        {onnx::kIndexingOps, tflite::kIndexingOps, paddle::kIndexingOps,
         mindspore::kIndexingOps}},
    Family<NormOp>{{onnx::kNormOps, tflite::kNormOps, paddle::kNormOps,
                    mindspore::kNormOps}},
    Family<ReduceOp>{{onnx::kReduceOps, tflite::kReduceOps, paddle::kReduceOps,
                      mindspore::kReduceOps}},
    Family<ScanOp>{{onnx::kScanOps, tflite::kScanOps, paddle::kScanOps,
                    mindspore::kScanOps}},
    Family<SoftmaxOp>{{onnx::kSoftmaxOps, tflite::kSoftmaxOps,
                       paddle::kSoftmaxOps, mindspore::kSoftmaxOps}},
    Family<TopKOp>{{onnx::kTopKOps, tflite::kTopKOps, paddle::kTopKOps,
                    mindspore::kTopKOps}},
    Family<TransposeOp>{{onnx::kTransposeOps, tflite::kTransposeOps,
                         paddle::kTransposeOps, mindspore::kTransposeOps}},
    Family<VarianceOp>{{paddle::kVarianceOps, mindspore::kVarianceOps}},
    Family<UnsqueezeOp, SqueezeOp, ReshapeOp, FlattenOp, MergeAxesOp>{
        {onnx::kViewOps, tflite::kViewOps, paddle::kViewOps,
         mindspore::kViewOps}},
};

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_H_
