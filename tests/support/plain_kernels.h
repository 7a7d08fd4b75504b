// The kernels under the plain schedule, which the generated lists enter here.
#ifndef AXIAL_TESTS_SUPPORT_PLAIN_KERNELS_H_
#define AXIAL_TESTS_SUPPORT_PLAIN_KERNELS_H_

#include <functional>
#include <initializer_list>
#include <map>
#include <string>

#include "axial/runtime/observer.h"

namespace axial::test {

struct PlainKernels {
  using ByName = std::map<std::string, internal::KernelFunction, std::less<>>;

  // NOLINTNEXTLINE(google-explicit-constructor): a list of entries.
  PlainKernels(std::initializer_list<ByName::value_type> entries) {
    All().insert(entries);
  }

  static ByName& All() {
    static ByName all;
    return all;
  }
};

}  // namespace axial::test

#endif  // AXIAL_TESTS_SUPPORT_PLAIN_KERNELS_H_
