// Reads a fuzzer's bytes as a node of any dialect.
#ifndef AXIAL_TESTS_FUZZ_NODE_SOURCE_H_
#define AXIAL_TESTS_FUZZ_NODE_SOURCE_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "axial/ops/dialects/registry.h"

namespace axial::test {

// Small bytes give modest values, and large ones extremes. The nodes borrow
// their constants from the source.
class NodeSource {
 public:
  NodeSource(const uint8_t* data, size_t size) : data_(data), left_(size) {}

  // In [0, count); 0 once the bytes run out.
  int Below(size_t count);
  DType Type();
  Node MakeNode(const Registry& registry);

 private:
  int64_t Number();
  int64_t Extent();
  std::vector<int64_t> List();
  Operand Data();
  Operand Ints(DType dtype);
  Attribute Value();

  const uint8_t* data_;
  size_t left_;
  std::deque<std::vector<int64_t>> constants_;
};

}  // namespace axial::test

#endif  // AXIAL_TESTS_FUZZ_NODE_SOURCE_H_
