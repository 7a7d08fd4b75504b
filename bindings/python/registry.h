// The module's registry. It is slow to compile and sees nothing of Python, so
// the modules for all of Python's versions share one object file.
#ifndef AXIAL_BINDINGS_PYTHON_REGISTRY_H_
#define AXIAL_BINDINGS_PYTHON_REGISTRY_H_

#include "axial/ops/dialects/registry.h"

namespace axial::python {

// An ExecutionRegistry(), so every op is built in.
const Registry& TheRegistry();

}  // namespace axial::python

#endif  // AXIAL_BINDINGS_PYTHON_REGISTRY_H_
