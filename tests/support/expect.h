// Trials as GoogleTest expectations.
#ifndef AXIAL_TESTS_SUPPORT_EXPECT_H_
#define AXIAL_TESTS_SUPPORT_EXPECT_H_

#include <gtest/gtest.h>

#include <cmath>
#include <string>
#include <utility>

#include "axial/tests/reference/call.h"
#include "axial/tests/reference/oracle.h"
#include "axial/tests/reference/tensor.h"
#include "axial/tests/support/trial.h"

namespace axial::test {

inline constexpr Real kInf = INFINITY;
inline constexpr Real kNan = NAN;

// Fails the current test unless Check passes, and returns the outputs. One
// fault spoils many trials, so a test reports only its first few.
inline Outputs Verify(const Trial& trial) {
  constexpr int kMostFailures = 3;
  Outcome outcome = Check(trial);
  const testing::TestResult& result =
      *testing::UnitTest::GetInstance()->current_test_info()->result();
  if (!outcome.error.empty() && result.total_part_count() < kMostFailures) {
    ADD_FAILURE() << outcome.error;
  }
  return std::move(outcome.outputs);
}

inline Tensor Eval(const Call& call, const Tensor& input) {
  return Verify({call, input}).values;
}

inline Tensor F32(const Dims& shape, const std::vector<Real>& values) {
  return {DType::kFloat32, shape, values};
}

inline Tensor I64(const Dims& shape, const std::vector<Real>& values) {
  return {DType::kInt64, shape, values};
}

}  // namespace axial::test

#endif  // AXIAL_TESTS_SUPPORT_EXPECT_H_
