// Reads a constant that is stored elsewhere only if a shape depends on it.
#ifndef AXIAL_OPS_GRAPH_CONSTANTS_H_
#define AXIAL_OPS_GRAPH_CONSTANTS_H_

#include <cstddef>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "axial/ops/graph/model.h"
#include "axial/ops/graph/value.h"

namespace axial::graph::internal {

// A walk over the model notes which unread constants each value comes from,
// and which values a shape depends on. If those include any, they are read and
// the model is walked again.
class LazyConstants {
 public:
  // Null if they have not been read, or cannot be.
  const Numbers* ElementsOf(const Constant& constant) const {
    if (constant.elements) return &*constant.elements;
    const auto found = read_.find(&constant);
    return found != read_.end() && found->second ? &*found->second : nullptr;
  }

  // For Value::origin.
  int OriginOf(const Constant& constant) {
    if (constant.elements || !constant.read || read_.count(&constant) != 0 ||
        !IsWorthReading(constant.element_type, constant.dims)) {
      return -1;
    }
    return Add({&constant, {}});
  }
  int OriginOf(const std::vector<Value>& values) {
    Origin origin;
    for (const Value& value : values) {
      if (value.origin >= 0) origin.parents.push_back(value.origin);
    }
    return origin.parents.empty() ? -1 : Add(std::move(origin));
  }

  void Need(const Value& value) {
    if (value.origin >= 0) needed_.push_back(value.origin);
  }

  // False if there was nothing to read.
  bool ReadNeeded() {
    const size_t before = read_.size();
    while (!needed_.empty()) {
      const Origin origin = std::exchange(origins_[needed_.back()], {});
      needed_.pop_back();
      needed_.insert(needed_.end(), origin.parents.begin(),
                     origin.parents.end());
      if (origin.constant && read_.count(origin.constant) == 0) {
        read_[origin.constant] = origin.constant->read();
      }
    }
    origins_.clear();
    return read_.size() > before;
  }

 private:
  struct Origin {
    const Constant* constant = nullptr;
    std::vector<int> parents;
  };

  int Add(Origin origin) {
    origins_.push_back(std::move(origin));
    return static_cast<int>(origins_.size()) - 1;
  }

  std::vector<Origin> origins_;
  std::vector<int> needed_;
  std::unordered_map<const Constant*, std::optional<Numbers>> read_;
};

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_CONSTANTS_H_
