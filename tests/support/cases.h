// Seeded trials: which dtypes, shapes, options and layouts to try.
#ifndef AXIAL_TESTS_SUPPORT_CASES_H_
#define AXIAL_TESTS_SUPPORT_CASES_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "axial/tests/reference/call.h"
#include "axial/tests/reference/tensor.h"
#include "axial/tests/support/layout.h"
#include "axial/tests/support/random.h"
#include "axial/tests/support/trial.h"

namespace axial::test {

inline constexpr DType kFloats[] = {DType::kFloat16, DType::kBFloat16,
                                    DType::kFloat32, DType::kFloat64};
inline constexpr DType kIntegers[] = {
    DType::kInt8,  DType::kInt16,  DType::kInt32,  DType::kInt64,
    DType::kUInt8, DType::kUInt16, DType::kUInt32, DType::kUInt64};

// Around every vector and tile size.
inline constexpr int64_t kExtents[] = {
    1,   2,   3,   4,   5,    6,    7,    8,    9,    15,   16,   17,   23,
    24,  25,  31,  32,  33,   63,   64,   65,   127,  128,  129,  255,  256,
    257, 511, 512, 513, 1023, 1024, 1025, 2047, 2048, 2049, 4095, 4096, 4097};

std::vector<Op> EveryOp();
// The numeric dtypes, then the opaque ones.
std::vector<DType> EveryDType();

struct Signature {
  Op op;
  DType input;
  DType output;

  // Whether the output dtype is the op's default, as against one on request.
  bool IsUsual() const;
};

// All that IsDefined.
std::vector<Signature> SignaturesOf(Op op);
// The usual signature of every op for `input`.
std::vector<Signature> SignaturesFor(DType input);

// A shape, and the axes that the op runs along or permutes.
struct Geometry {
  Dims shape;
  std::optional<Dims> axes;
};

// The extent of [batch, axis, inner] that a geometry is built around.
enum class Role { kBatch, kAxis, kInner };
inline constexpr Role kRoles[] = {Role::kBatch, Role::kAxis, Role::kInner};

// Draws trials for one signature. The same arguments give the same trials.
class Cases {
 public:
  Cases(const Signature& signature, uint64_t seed, int stream = 0);

  Random& random() { return random_; }

  // [batch, axis, inner] with `extent` in `role`. The other two are small.
  Geometry Around(Role role, int64_t extent);
  // Any axes of `shape`, in any order and of either sign.
  Geometry Over(const Dims& shape);
  // A shape of `rank` with at most `most` elements.
  Dims AnyShape(int rank, int64_t most);

  // Draws the options.
  Call AnyCall(const Geometry& geometry);
  // Draws the options, the values and the details of the layouts.
  Trial Make(const Geometry& geometry, LayoutKind input = LayoutKind::kDense,
             LayoutKind output = LayoutKind::kDense);
  // Any shape of rank 1 to 5 with at most `most` elements, in any layouts.
  Trial Any(int64_t most);
  LayoutKind AnyLayout(int kinds);

 private:
  Dims Refactor(const Dims& shape);

  Signature signature_;
  uint64_t seed_;
  Random random_;
};

// Makes input elements equal where the layout gives them one address.
void ShareValues(Trial& trial);

// [batch, axis, inner] shapes with enough elements that their work is split.
std::vector<Dims> SplittingShapes();
// `op` along the middle axis of such a shape.
Geometry AlongMiddle(Op op, const Dims& shape);

}  // namespace axial::test

#endif  // AXIAL_TESTS_SUPPORT_CASES_H_
