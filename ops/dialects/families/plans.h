// The planning of the families in families.h, which needs their kernels.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_PLANS_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_PLANS_H_

#include "axial/ops/dialects/families/arg_plan.h"
#include "axial/ops/dialects/families/blocks_plan.h"
#include "axial/ops/dialects/families/cast_plan.h"
#include "axial/ops/dialects/families/gather_plan.h"
#include "axial/ops/dialects/families/norm_plan.h"
#include "axial/ops/dialects/families/pad_plan.h"
#include "axial/ops/dialects/families/parts_plan.h"
#include "axial/ops/dialects/families/reduce_plan.h"
#include "axial/ops/dialects/families/repeat_plan.h"
#include "axial/ops/dialects/families/scan_plan.h"
#include "axial/ops/dialects/families/shape_of_plan.h"
#include "axial/ops/dialects/families/slice_plan.h"
#include "axial/ops/dialects/families/softmax_plan.h"
#include "axial/ops/dialects/families/topk_plan.h"
#include "axial/ops/dialects/families/transpose_plan.h"
#include "axial/ops/dialects/families/variance_plan.h"
#include "axial/ops/dialects/families/views_plan.h"

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_PLANS_H_
