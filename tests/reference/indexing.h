// The indexing ops as bare loops over dense tensors.
#ifndef AXIAL_TESTS_REFERENCE_INDEXING_H_
#define AXIAL_TESTS_REFERENCE_INDEXING_H_

#include <cstdint>
#include <string>
#include <vector>

#include "axial/tests/reference/tensor.h"

namespace axial::test {

enum class IndexOp {
  kGather,
  kGatherElements,
  kConcat,
  kSplit,
  kPad,
  kTile,
  kDepthToSpace,
  kSpaceToDepth,
  kSlice,
  kExpand,
  kCopy,
};
inline constexpr int kIndexOps = 11;

// In the order of the library's modes.
enum class Border { kConstant, kEdge, kReflect, kSymmetric, kWrap };

// An op and its arguments other than tensors. Each op reads only its own.
struct IndexCall {
  IndexOp op = IndexOp::kCopy;
  int64_t axis = 0;
  // Split's sizes, Tile's repeats, Expand's shape, Pad's before or Slice's
  // starts.
  Dims first = {};
  // Pad's after, or Slice's ends.
  Dims second = {};
  Border border = Border::kConstant;
  // For Slice, as long as the starts.
  Dims axes = {};
  Dims steps = {};
  int64_t batch_dims = 0;
  int64_t block = 1;
  bool crd = false;
  bool channels_last = false;
  // Pad's constant, of which a dtype takes the first bytes.
  uint8_t value[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
};

using Tensors = std::vector<Tensor>;

std::string NameOf(IndexOp op);
std::string ToString(const IndexCall& call);

// `call` must be valid for `inputs`, of which a gather's indices are the
// second.
Tensors IndexOracle(const IndexCall& call, const Tensors& inputs);

}  // namespace axial::test

#endif  // AXIAL_TESTS_REFERENCE_INDEXING_H_
