// Reads an attribute that is one of a few choices.
#ifndef AXIAL_OPS_DIALECTS_CHOICE_H_
#define AXIAL_OPS_DIALECTS_CHOICE_H_

#include <cstdint>
#include <initializer_list>
#include <string>
#include <variant>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "axial/ops/dialects/names.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/reader.h"

namespace axial::internal::dialects {

struct Choice {
  int64_t number;
  Names names;
};

// Returns the number of the choice that the attribute has by number or by name,
// or the first if it is absent.
inline int64_t ReadChoice(NodeReader& reader, Names names,
                          std::initializer_list<Choice> choices) {
  const Attribute* const attribute = reader.Find(names);
  const int64_t first = choices.begin()->number;
  if (attribute == nullptr) return first;
  const auto* const text = std::get_if<std::string>(&attribute->value);
  const auto* const number = std::get_if<int64_t>(&attribute->value);
  std::string valid;
  for (const Choice& choice : choices) {
    if ((text != nullptr && IsAmong(*text, choice.names)) ||
        (number != nullptr && *number == choice.number)) {
      return choice.number;
    }
    absl::StrAppend(&valid, valid.empty() ? "" : ", ", choice.number, " (",
                    FirstName(choice.names), ")");
  }
  if (text == nullptr && number == nullptr) {
    reader.Mistyped(FirstName(names), "of another type", "an int or a string");
  } else {
    reader.Fail(absl::Substitute(
        "$0 is $1, but must be one of $2", FirstName(names),
        text != nullptr ? absl::StrCat("'", *text, "'") : absl::StrCat(*number),
        valid));
  }
  return first;
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_CHOICE_H_
