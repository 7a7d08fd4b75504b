// Which kernels this build has. generators/flags.bzl writes the definitions.
#ifndef AXIAL_RUNTIME_PLATFORM_BUILT_H_
#define AXIAL_RUNTIME_PLATFORM_BUILT_H_

#include <cstdint>

namespace axial::internal {

struct BuildChoice {
  template <typename Enum>
  bool LeavesOut(Enum value) const {
    const auto bit = static_cast<unsigned>(value);
    return bit < 32 && (left_out >> bit & 1) != 0;
  }

  // A bit for each value of the enum.
  uint32_t left_out;
  // As it was given, such as "--@axial//:dtypes=float32".
  const char* flag;
};

extern const BuildChoice kBuiltDTypes;
extern const BuildChoice kBuiltIsas;

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_PLATFORM_BUILT_H_
