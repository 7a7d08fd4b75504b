#include "axial/runtime/platform/stream.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace axial::internal {
namespace {

// The ops stream on some CPUs only, and with few of these edges.
TEST(StreamTest, WritesExactlyItsBytesAtAnyAddress) {
  std::vector<char> source(300);
  std::iota(source.begin(), source.end(), char{1});
  for (int offset = 0; offset < kCacheLineBytes; ++offset) {
    for (int bytes = 0; bytes < 200; ++bytes) {
      std::vector<char> actual(source.size()), expected(source.size());
      std::copy_n(&source[3], bytes, &expected[offset]);
      StreamOut(&source[3], &actual[offset], bytes, source.data());
      FinishStreaming();
      ASSERT_EQ(actual, expected) << bytes << " bytes at " << offset;
    }
  }
}

}  // namespace
}  // namespace axial::internal
