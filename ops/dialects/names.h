// The spellings of an op, a slot or an attribute.
#ifndef AXIAL_OPS_DIALECTS_NAMES_H_
#define AXIAL_OPS_DIALECTS_NAMES_H_

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"

namespace axial::internal::dialects {

// Names for one thing, separated by spaces. Errors use the first. One that
// starts with * stands for any name with that ending.
using Names = absl::string_view;

inline absl::string_view FirstName(Names names) {
  return names.substr(0, names.find(' '));
}
inline Names OtherNames(Names names) {
  return names.substr(std::min(names.size(), FirstName(names).size() + 1));
}
inline bool IsAmong(absl::string_view name, Names names) {
  for (; !names.empty(); names = OtherNames(names)) {
    absl::string_view known = FirstName(names);
    if (absl::ConsumePrefix(&known, "*") ? absl::EndsWith(name, known)
                                         : name == known) {
      return true;
    }
  }
  return false;
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_NAMES_H_
