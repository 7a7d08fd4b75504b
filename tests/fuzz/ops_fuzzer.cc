// Inference, planning and execution through the C++ API. A call is either
// refused by name or, if it is small, gives the oracle's result.
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "axial/tests/fuzz/request.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace axial::test;  // NOLINT(google-build-using-namespace)
  const Request request = ReadRequest(data, size);
  const auto plan = MakePlan(request.call, NullOperands(request));
  if (!plan.ok()) {
    const std::string message(plan.status().message());
    Require(message.rfind(NameOf(request.call.op) + ": ", 0) == 0, request,
            message);
    return 0;
  }
  const std::optional<Trial> trial = TrialOfAccepted(request);
  Require(plan->scratch_size(2) <= ScratchLimit(2), request,
          "asks for too much scratch");
  if (trial) {
    const std::string error = Check(*trial).error;
    Require(error.empty(), request, error);
  }
  return 0;
}
