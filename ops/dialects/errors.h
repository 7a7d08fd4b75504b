// The errors of the dialects, which start with the node's dialect and op.
#ifndef AXIAL_OPS_DIALECTS_ERRORS_H_
#define AXIAL_OPS_DIALECTS_ERRORS_H_

#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

// The payload of an error about a value's type, which Python tells apart.
inline constexpr char kMistyped[] = "axial/mistyped";

inline absl::string_view Text(std::string_view text) {
  return {text.data(), text.size()};
}
inline absl::string_view Text(DType dtype) { return Text(DTypeName(dtype)); }

inline absl::Status NodeError(
    const Node& node, absl::string_view message,
    absl::StatusCode code = absl::StatusCode::kInvalidArgument) {
  return absl::Status(code,
                      absl::StrCat(node.dialect, " ", node.op, ": ", message));
}

// Puts the node's name in the place of the canonical op's, which may be empty.
inline absl::Status NodeError(const Node& node, const Status& status) {
  if (status.ok()) return {};
  const absl::string_view message = Text(status.message());
  return NodeError(node, message.substr(message.find(": ") + 2),
                   static_cast<absl::StatusCode>(status.code()));
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_ERRORS_H_
