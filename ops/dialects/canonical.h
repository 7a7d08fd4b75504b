// The one form into which every dialect translates a node. Inference, export
// and planning read this form, and know no dialect.
#ifndef AXIAL_OPS_DIALECTS_CANONICAL_H_
#define AXIAL_OPS_DIALECTS_CANONICAL_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/options.h"
#include "axial/ops/shape/arg.h"
#include "axial/ops/shape/reduce.h"
#include "axial/ops/shape/scan.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/shape/tensor_type.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

// The planner has an Operand of its own in the enclosing namespace.
using ::axial::Operand;

using Ints = std::vector<int64_t>;

enum class Family : uint8_t {
  kScan,
  kReduce,
  kArg,
  kTranspose,
  kUnsqueeze,
  kSqueeze,
  kReshape,
  kFlatten,    // To 2-D, split before its one axis.
  kMergeAxes,  // Merges from its first axis to its second.
  kCast,
};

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

// Which axes an input of rank 0 accepts.
enum class ScalarAxes : uint8_t { kNone, kZeroOrMinusOne, kAny };

// What a 0 in a Reshape target means. The last two fall back on a literal 0.
enum class ZeroRule : uint8_t {
  kLiteral,
  kCopy,
  kCopyUnlessEmpty,
  kCopyIfItFits
};

// A complex number that is cast to a real type gives its real part. The
// frameworks differ in what is true.
enum class ComplexCast : uint8_t {
  kRefused,
  kRealPartIsTrue,
  kEitherPartIsTrue
};

struct CastRules {
  ComplexCast complex = ComplexCast::kRefused;
  CastOptions float8;
};

// Borrows from its Node.
struct CanonicalOp {
  const Node* node = nullptr;
  const Operand* input = nullptr;
  Family family = Family::kCast;
  ScanKind scan = ScanKind::kSum;
  ReduceKind reduce = ReduceKind::kSum;
  ArgKind arg = ArgKind::kMax;

  IntList list;
  // An empty list flattens a scan or an arg op, reduces every axis, squeezes
  // every 1 or reverses a transpose.
  bool empty_is_all = false;
  bool merges_repeats = false;
  ScalarAxes scalar_axes = ScalarAxes::kNone;
  bool to_end = false;           // Reduces from its one axis to the last.
  bool sequential = false;       // Unsqueezes one axis after another.
  bool squeezes_if_one = false;  // Keeps a listed axis of another extent.
  ZeroRule zero = ZeroRule::kLiteral;

  // The input is cast to this first.
  DType dtype = DType::kFloat32;
  CastRules cast;
  // Of an arg op's indices, or of a scan's second output.
  std::optional<DType> index_dtype;
  bool exclusive = false;
  bool reverse = false;
  bool last = false;
  bool keep_dims = false;
  bool conjugate = false;
  bool starts_at_lowest = false;  // An exclusive scan starts finite.
  bool refuses_empty = false;     // A reduced extent of 0 is an error.
  bool integer_logs = false;      // The log reductions take integers.
  bool scalar_as_vector = false;  // A result of rank 0 has the shape [1].
  bool copies_layout = false;     // Even if the axes change.
  bool ignores_scale = false;     // A quantised input counts as its integers.
  bool lite_perm = false;     // MindSpore Lite's rules for images of rank 3.
  bool defers_shape = false;  // Inference leaves the shape unset.
  int64_t top_k = 1;
  float coefficient = 1;
  // Of the output, if the input is quantised and the op accepts that.
  std::optional<Quantization> quantization;

  // Set by inference. `axes` is `list` after the rules above, without negative
  // entries, if the list and the rank are known. A scan or an arg op has none
  // if it runs over every element.
  std::optional<Ints> axes;
  std::vector<TensorType> outputs;

  bool takes_all() const { return empty_is_all && list.empty(); }
  // Whether a quantised result needs arithmetic.
  bool rescales() const {
    return quantization && family == Family::kReduce &&
           (reduce == ReduceKind::kSum || reduce == ReduceKind::kMean);
  }
  // What an input step is worth in output steps.
  double rescale_factor() const {
    return double{input->type.quantization->scale} / quantization->scale;
  }
  // Whether it is a log reduction of integers, which computes in float64.
  bool logs_in_float64() const {
    return integer_logs && IsInteger(dtype) &&
           (reduce == ReduceKind::kLogSum || reduce == ReduceKind::kLogSumExp);
  }
};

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

// Puts the node's name in the place of the canonical op's.
inline absl::Status NodeError(const Node& node, const Status& status) {
  if (status.ok()) return {};
  const absl::string_view message = Text(status.message());
  return NodeError(node, message.substr(message.find(": ") + 2),
                   static_cast<absl::StatusCode>(status.code()));
}

// The range of an integer type of at most 4 bytes.
constexpr int64_t Lowest(DType dtype) {
  return IsSigned(dtype) ? -(int64_t{1} << (8 * SizeOf(dtype) - 1)) : 0;
}
constexpr int64_t Highest(DType dtype) {
  return Lowest(dtype) + (int64_t{1} << (8 * SizeOf(dtype))) - 1;
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_CANONICAL_H_
