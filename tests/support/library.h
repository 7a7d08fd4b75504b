// Makes a Call through the library's public API.
#ifndef AXIAL_TESTS_SUPPORT_LIBRARY_H_
#define AXIAL_TESTS_SUPPORT_LIBRARY_H_

#include "axial/ops/context.h"
#include "axial/ops/plan.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"
#include "axial/runtime/isa.h"
#include "axial/tests/reference/call.h"
#include "axial/tests/support/settings.h"

namespace axial::test {

// `indices` counts only if the call asks for indices.
struct Operands {
  TensorView input;
  MutableTensorView output;
  MutableTensorView indices = {};
};

// None of these three allocates anything of its own.
Result<Plan> MakePlan(const Call& call, const Operands& operands);
Status RunPlan(const Plan& plan, const Call& call, const Operands& operands,
               const Context& context);
Status RunInOneCall(const Call& call, const Operands& operands,
                    const Context& context = {});

}  // namespace axial::test

#endif  // AXIAL_TESTS_SUPPORT_LIBRARY_H_
