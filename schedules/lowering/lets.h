// Names the values that a pass makes, so that each is computed once, in order.
#ifndef AXIAL_SCHEDULES_LOWERING_LETS_H_
#define AXIAL_SCHEDULES_LOWERING_LETS_H_

#include <string>
#include <utility>
#include <vector>

#include "axial/schedules/lowering/pass.h"

namespace axial::schedules {

class Lets {
 public:
  // Returns the variable that stands for `value`.
  Expr Bind(const Expr& value) {
    lets_.emplace_back(Internal::unique_name('v'), value);
    return Internal::Variable::make(value.type(), lets_.back().first);
  }

  // Defines all the variables around `body`, and forgets them.
  Internal::Stmt Around(Internal::Stmt body) {
    for (; !lets_.empty(); lets_.pop_back()) {
      const auto& [name, value] = lets_.back();
      body = Internal::LetStmt::make(name, value, body);
    }
    return body;
  }

 private:
  std::vector<std::pair<std::string, Expr>> lets_;
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_LETS_H_
