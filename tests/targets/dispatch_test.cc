// Which kernels the library picks when left alone.
#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "axial/runtime/isa.h"

namespace axial {
namespace {

// Taken before any test forces an instruction set.
const std::string kPicked(IsaName());

std::string Expected() {
#if defined(__x86_64__)
  const char* variable = std::getenv("AXIAL_ISA");
  const std::string cap = variable != nullptr ? variable : "";
  if (cap == "baseline" || !__builtin_cpu_supports("avx2")) return "baseline";
  if (cap == "avx2" || !__builtin_cpu_supports("avx512bw")) return "avx2";
  return "avx512";
#elif defined(__wasm__)
  return "simd128";
#else
  return "neon";
#endif
}

TEST(DispatchTest, PicksTheBestSetThatTheCpuAndTheCapAllow) {
  std::printf("isa: %s\n", kPicked.c_str());
  EXPECT_EQ(kPicked, Expected());
}

}  // namespace
}  // namespace axial
