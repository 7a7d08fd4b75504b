// Trials as GoogleTest expectations.
#ifndef AXIAL_TESTS_NORMALIZE_EXPECT_H_
#define AXIAL_TESTS_NORMALIZE_EXPECT_H_

#include <gtest/gtest.h>

#include "axial/tests/normalize/trials.h"

namespace axial::test {

// One fault spoils many trials, so a test reports only its first few.
inline NormalizeOutcome Verify(const NormalizeTrial& trial) {
  NormalizeOutcome outcome = Check(trial);
  const testing::TestResult& result =
      *testing::UnitTest::GetInstance()->current_test_info()->result();
  if (!outcome.error.empty() && result.total_part_count() < 3)
    ADD_FAILURE() << outcome.error;
  return outcome;
}

}  // namespace axial::test

#endif  // AXIAL_TESTS_NORMALIZE_EXPECT_H_
