// Makes a repeated call quick. On a small array, reading the arguments and
// planning take several times as long as the op, so a function that is called
// again with the same layouts and the same values only runs its old plan.
#ifndef AXIAL_BINDINGS_PYTHON_KEPT_PLANS_H_
#define AXIAL_BINDINGS_PYTHON_KEPT_PLANS_H_

#include <cstddef>
#include <cstdint>

#include "axial/bindings/python/array.h"
#include "axial/bindings/python/errors.h"
#include "axial/ops/addresses.h"
#include "axial/ops/context.h"
#include "axial/ops/plan.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor_list.h"

namespace axial::python {

// The arguments of a vectorcall.
struct RawArguments {
  PyObject* const* values;
  size_t positional;
  PyObject* keywords;  // A tuple of names, or null.
};

// Calls `function`, or does what it did last time. Its result must be that of
// one op, which is bound with OfferPlan. `id` is the function's own. Returns
// null with Python's error set, as a vectorcall does.
PyObject* CallKeepingPlan(uintptr_t id, PyObject* function,
                          const RawArguments& arguments);

using Arrays = internal::List<const Array*>;

bool WantsPlanFor(Arrays inputs, const Array& output);
void KeepPlan(const Result<Plan>& plan);

// `make_plan()` plans the op that writes `output` from `inputs`.
template <typename MakePlan>
void OfferPlan(const ParallelFor* pool, Arrays inputs, const Array& output,
               const MakePlan& make_plan) {
  if (pool == nullptr && WantsPlanFor(inputs, output)) KeepPlan(make_plan());
}

// Only within `make_plan`, for a list of `count`. It lasts as long as the plan.
PlanStorage KeptStorageFor(size_t count);

}  // namespace axial::python

#endif  // AXIAL_BINDINGS_PYTHON_KEPT_PLANS_H_
