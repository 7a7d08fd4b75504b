// A list of integers that a node gives, as an attribute or in tensors.
#ifndef AXIAL_OPS_DIALECTS_INT_LIST_H_
#define AXIAL_OPS_DIALECTS_INT_LIST_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/strings/string_view.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/shape/symbolic.h"

namespace axial::internal::dialects {

// Hides any Operand of the enclosing namespace.
using ::axial::Operand;

using Ints = std::vector<int64_t>;

// Axes, a permutation or a target shape, perhaps known only at run time.
struct IntList {
  static IntList Of(const Ints& values) {
    IntList list;
    list.items->assign(values.begin(), values.end());
    return list;
  }

  bool empty() const { return items && items->empty(); }
  // Nothing unless every item is a number.
  std::optional<Ints> values() const {
    if (!items) return std::nullopt;
    Ints numbers;
    for (const SymbolicDim& item : *items) {
      if (!item.number()) return std::nullopt;
      numbers.push_back(*item.number());
    }
    return numbers;
  }

  // The dialect's name for it. Empty if the node does not give it.
  absl::string_view name;
  // Nothing if even their count is unknown.
  std::optional<std::vector<SymbolicDim>> items = std::vector<SymbolicDim>();
  // The tensors that hold the items, in order.
  std::vector<const Operand*> sources;
};

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_INT_LIST_H_
