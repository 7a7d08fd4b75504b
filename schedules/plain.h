// The schedule that tests compare the tuned ones with.
#ifndef AXIAL_SCHEDULES_PLAIN_H_
#define AXIAL_SCHEDULES_PLAIN_H_

#include <map>
#include <string>

#include "axial/schedules/lowering/pass.h"

namespace axial::schedules {

// Computes each function whole, before the next.
inline void SchedulePlainly(
    const std::map<std::string, Internal::Function>& functions) {
  for (const auto& [name, function] : functions) {
    const bool wraps_input = name.find("_im") != std::string::npos;
    if (!wraps_input) Func(function).compute_root();
  }
}

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_PLAIN_H_
