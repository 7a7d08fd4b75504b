// Which values of //:dtypes keep each kernel. The generated lists enter that
// here.
#ifndef AXIAL_TESTS_SUPPORT_KERNEL_NEEDS_H_
#define AXIAL_TESTS_SUPPORT_KERNEL_NEEDS_H_

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <string>

namespace axial::test {

struct KernelNeeds {
  // Each set has a bit for each DType.
  struct Need {
    bool IsMetBy(uint32_t dtypes) const {
      return (for_source & dtypes) != 0 && (for_target & dtypes) != 0;
    }

    uint32_t for_source;
    uint32_t for_target;
  };
  using ByName = std::map<std::string, Need, std::less<>>;

  // NOLINTNEXTLINE(google-explicit-constructor): a list of entries.
  KernelNeeds(std::initializer_list<ByName::value_type> entries) {
    All().insert(entries);
  }

  static ByName& All() {
    static ByName all;
    return all;
  }
};

}  // namespace axial::test

#endif  // AXIAL_TESTS_SUPPORT_KERNEL_NEEDS_H_
