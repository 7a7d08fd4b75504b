// What each scan and reduction computes, one element at a time, and the error
// that the numerical contract allows it.
#ifndef AXIAL_TESTS_REFERENCE_FOLD_H_
#define AXIAL_TESTS_REFERENCE_FOLD_H_

#include <cstdint>

#include "absl/numeric/int128.h"
#include "axial/tests/reference/call.h"
#include "axial/tests/reference/tensor.h"

namespace axial::test {

// A right result lies between `low` and `high`, or is NaN where either is.
// Where their bits agree the result has those bits, so zeros keep their sign.
struct Bounds {
  Tensor low;
  Tensor high;
};

// A sum with a second word that holds what the first lost to rounding.
class LongSum {
 public:
  void Add(Real x);
  void Scale(Real factor);
  Real value() const;

 private:
  Real high_ = -0.0L;
  Real low_ = 0;
};

class Fold {
 public:
  // `dtype` is real, and is that of the elements.
  Fold(const Call& call, DType dtype);

  // Takes `input[i]`, which is at `position` along the axis.
  void Add(const Tensor& input, int64_t i, int64_t position);
  // Sets element `i` of `bounds` to the result so far.
  void Write(Bounds& bounds, int64_t i) const;
  // Where the extremum is; -1 before any element.
  int64_t position() const { return position_; }

 private:
  void AddExtremum(Real x, int64_t position);
  void AddInteger(uint64_t bits);
  void AddFloat(Real x);
  void AddExponential(Real x);
  void WriteInteger(Bounds& bounds, int64_t i) const;
  void WriteFloat(Bounds& bounds, int64_t i) const;

  const Call& call_;
  DType dtype_;
  bool is_float_;
  bool is_minimum_;
  int64_t count_ = 0;
  int64_t nonzero_count_ = 0;
  int64_t rounding_count_ = 0;
  int64_t position_ = -1;
  Real extremum_;
  uint64_t wrapped_;
  absl::int128 integer_sum_ = 0;
  LongSum sum_;
  Real magnitude_ = 0;
  Real product_ = 1;
};

}  // namespace axial::test

#endif  // AXIAL_TESTS_REFERENCE_FOLD_H_
