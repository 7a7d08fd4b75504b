// The executor of Sample.
#ifndef AXIAL_RUNTIME_SELECT_SAMPLE_H_
#define AXIAL_RUNTIME_SELECT_SAMPLE_H_

#include "axial/ops/plan/outline.h"
#include "axial/ops/plan/sample.h"

namespace axial::internal {

ExecutorOf<SamplePlan> ExecuteSample;
inline constexpr Executor kSampleExecutor =
    ExecuteAs<SamplePlan, ExecuteSample>;

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_SELECT_SAMPLE_H_
