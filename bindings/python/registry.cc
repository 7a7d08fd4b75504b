#include "axial/bindings/python/registry.h"

#include "axial/ops/dialects/execution_registry.h"

namespace axial::python {

const Registry& TheRegistry() {
  static const auto* const registry = new Registry(ExecutionRegistry());
  return *registry;
}

}  // namespace axial::python
