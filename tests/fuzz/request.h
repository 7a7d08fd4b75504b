// Reads a fuzzer's bytes as a call. Small bytes give calls that are mostly
// valid; large ones give extreme ranks, extents, strides and axes.
#ifndef AXIAL_TESTS_FUZZ_REQUEST_H_
#define AXIAL_TESTS_FUZZ_REQUEST_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "axial/tests/reference/call.h"
#include "axial/tests/support/library.h"
#include "axial/tests/support/trial.h"

namespace axial::test {

// Nothing about it need be valid.
struct Description {
  DType dtype;
  Dims shape;
  // Absent: dense.
  std::optional<Dims> strides;
};

struct Request {
  Call call;
  Description input;
  Description output;
  Description indices;
  uint64_t seed;
};

Request ReadRequest(const uint8_t* data, size_t size);

// The request's tensors, with no memory behind them.
Operands NullOperands(const Request& request);

// Aborts, describing the request, unless `holds`.
void Require(bool holds, const Request& request, const std::string& otherwise);

// For a request that the library accepted: aborts if it should not have, and
// returns a trial unless the tensors are too large to run.
std::optional<Trial> TrialOfAccepted(const Request& request);

}  // namespace axial::test

#endif  // AXIAL_TESTS_FUZZ_REQUEST_H_
