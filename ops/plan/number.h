// A float in an error message.
#ifndef AXIAL_OPS_PLAN_NUMBER_H_
#define AXIAL_OPS_PLAN_NUMBER_H_

#include <cstdio>

#include "axial/ops/status.h"

namespace axial::internal {

struct Number {
  double value;
};

// std::to_chars would make C programs link the C++ runtime.
inline void AppendTo(Message& message, Number number) {
  char text[32];
  std::snprintf(text, sizeof(text), "%.9g", number.value);
  message.Append(text);
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_NUMBER_H_
