// TopK and Sample. A call with wild arguments is planned within the bound on
// scratch or refused by name, and a small valid one gives the oracle's result.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

#include "axial/ops/sample.h"
#include "axial/ops/topk.h"
#include "axial/tests/select/trials.h"
#include "axial/tests/support/settings.h"

namespace axial::test {
namespace {

// The fuzzer's bytes, and then zeros.
class Bytes {
 public:
  Bytes(const uint8_t* data, size_t size) : next_(data), end_(data + size) {}

  int64_t Byte() { return next_ != end_ ? *next_++ : 0; }
  // Mostly small, and otherwise near a power of two of either sign.
  int64_t Wild() {
    const int64_t byte = Byte();
    if (byte < 192) return byte % 6;
    const uint64_t power = uint64_t{1} << (byte - 192);
    const int64_t detail = Byte();
    return static_cast<int64_t>((detail & 8 ? 0 - power : power) + detail % 3 -
                                1);
  }
  double Real() {
    const int64_t byte = Byte();
    return byte == 255  ? NAN
           : byte < 200 ? byte / 199.0
                        : static_cast<double>(Wild());
  }
  // Overwrites some elements, so that the fuzzer can steer the values too.
  void Spoil(Tensor& tensor) {
    const size_t count = std::min<size_t>(end_ - next_, tensor.bytes().size());
    if (count > 0) std::memcpy(tensor.data(), next_, count);
  }

 private:
  const uint8_t *next_, *end_;
};

void Require(bool holds, const std::string& fault) {
  if (holds) return;
  std::fprintf(stderr, "%s\n", fault.c_str());
  std::abort();
}

void RequireBoundedOrRefused(const Result<Plan>& plan, const char* op,
                             int64_t k) {
  const std::string message(plan.status().message());
  Require(plan.ok() || plan.status().code() == StatusCode::kInvalidArgument,
          message);
  Require(plan.ok() ? plan->scratch_size(1) <=
                          ScratchLimit(1) + 96 * static_cast<size_t>(k)
                    : message.rfind(op, 0) == 0,
          std::string(op) + "too much scratch, or " + message);
}

void PlanWildly(Bytes& bytes) {
  const auto dtype = static_cast<DType>(bytes.Byte() % 16);
  Shape shape, strides;
  for (int64_t rank = bytes.Byte() % 5; rank > 0; --rank) {
    shape.push_back(bytes.Wild());
    strides.push_back(bytes.Wild());
  }
  const TensorSpec input(dtype, shape, strides);
  const int64_t k = bytes.Wild(), axis = bytes.Wild() / 2;
  const TensorSpec indices(DType::kInt64, *InferTopKShape(shape, k, axis));
  RequireBoundedOrRefused(PlanTopK(input, k, axis, nullptr, &indices),
                          "TopK: ", k);
  const Shape rows = *InferSampleShape(shape);
  const SampleOptions options = {bytes.Real(), k, bytes.Real(), bytes.Real()};
  RequireBoundedOrRefused(PlanSample(input, {DType::kFloat32, rows},
                                     {DType::kInt64, rows}, options),
                          "Sample: ", 0);
}

void RunSmall(Bytes& bytes) {
  const int64_t choice = bytes.Byte(), kind = bytes.Byte();
  const auto layout = static_cast<LayoutKind>(bytes.Byte() % kInputLayoutKinds);
  const int64_t seed = bytes.Byte();
  Random random(seed << 8 | bytes.Byte());
  // Mostly short, since long lines take the most time.
  const int64_t length =
      bytes.Byte() * (choice % 16 < 2 ? 17 : 1) + choice / 128;
  const int64_t lines = 1 + bytes.Byte() % (length < 64 ? 35 : 2);
  std::string error;
  if (choice % 2 == 0) {
    const int axis = choice / 16 % 2;
    const int64_t k =
        std::min(length, bytes.Byte() << (choice / 32 % 4 == 0 ? 4 : 0));
    TopKTrial trial = DrawTopK(
        kKeyedDTypes[kind % std::size(kKeyedDTypes)],
        axis == 0 ? Dims{length, lines} : Dims{lines, length}, k, axis, random);
    trial.input_layout = layout;
    bytes.Spoil(trial.input);
    error = Check(trial).error;
  } else {
    SampleTrial trial = DrawSample(kLogitDTypes[kind % std::size(kLogitDTypes)],
                                   {1 + lines % 3, length}, random);
    trial.layout = layout;
    if (choice / 16 % 2 == 0) bytes.Spoil(trial.logits);
    error = Check(trial).error;
  }
  Require(error.empty(), error);
}

}  // namespace
}  // namespace axial::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  axial::test::Bytes wild(data, size), small = wild;
  PlanWildly(wild);
  RunSmall(small);
  return 0;
}
