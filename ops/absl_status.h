// Converts axial's errors for programs that use Abseil.
#ifndef AXIAL_OPS_ABSL_STATUS_H_
#define AXIAL_OPS_ABSL_STATUS_H_

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "axial/ops/status.h"

namespace axial {

inline absl::Status ToAbsl(const Status& status) {
  return absl::Status(static_cast<absl::StatusCode>(status.code()),
                      {status.message().data(), status.message().size()});
}

template <typename T>
absl::StatusOr<T> ToAbsl(const Result<T>& result) {
  if (!result.ok()) return ToAbsl(result.status());
  return *result;
}

}  // namespace axial

#endif  // AXIAL_OPS_ABSL_STATUS_H_
