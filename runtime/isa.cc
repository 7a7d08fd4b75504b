#include "axial/runtime/isa.h"

#include "axial/runtime/platform/cpu.h"

namespace axial {

std::string_view IsaName() { return internal::IsaName(internal::ActiveIsa()); }

}  // namespace axial
