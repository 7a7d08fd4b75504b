// Every op. A header and a target for each is under ops/, to link less.
#ifndef AXIAL_AXIAL_H_
#define AXIAL_AXIAL_H_

#include "axial/ops/argmax.h"
#include "axial/ops/cast.h"
#include "axial/ops/concat.h"
#include "axial/ops/copy.h"
#include "axial/ops/depth_to_space.h"
#include "axial/ops/expand.h"
#include "axial/ops/flatten.h"
#include "axial/ops/gather.h"
#include "axial/ops/norm.h"
#include "axial/ops/pad.h"
#include "axial/ops/reduce.h"
#include "axial/ops/reshape.h"
#include "axial/ops/reshape_copy.h"
#include "axial/ops/sample.h"
#include "axial/ops/scan.h"
#include "axial/ops/slice.h"
#include "axial/ops/softmax.h"
#include "axial/ops/split.h"
#include "axial/ops/squeeze.h"
#include "axial/ops/tile.h"
#include "axial/ops/topk.h"
#include "axial/ops/transpose.h"
#include "axial/ops/unsqueeze.h"
#include "axial/ops/variance.h"
#include "axial/ops/version.h"
#include "axial/runtime/isa.h"

#endif  // AXIAL_AXIAL_H_
