// The parser takes any text, and the normal form keeps every value.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <string>
#include <string_view>

#include "axial/ops/graph/expression.h"

namespace axial {
namespace {

constexpr int64_t kPoints[][3] = {{0, 0, 0}, {1, 0, 2}, {1, 1, 1},
                                  {7, 3, 0}, {2, 9, 5}, {24, 6, 35}};
constexpr size_t kCount = std::size(kPoints);

// A text, and its value at each point by plain arithmetic.
struct Sample {
  std::string text;
  std::array<std::optional<int64_t>, kCount> values;
};

std::optional<int64_t> Apply(int op, int64_t a, int64_t b) {
  // So that no product overflows.
  if (std::max(std::abs(a), std::abs(b)) > 1'000'000'000) return std::nullopt;
  if (op < 3) return op == 0 ? a + b : op == 1 ? a - b : a * b;
  if (op > 4) return op == 5 ? std::min(a, b) : std::max(a, b);
  if (b == 0) return std::nullopt;
  const int64_t quotient = a / b - (a % b != 0 && (a < 0) != (b < 0));
  return op == 3 ? quotient : a - quotient * b;
}

Sample Generate(std::string_view& bytes, int depth) {
  const int byte = bytes.empty() ? 0 : static_cast<uint8_t>(bytes[0]);
  bytes.remove_prefix(!bytes.empty());
  const int op = byte % 11 - 4;
  const int which = byte / 11;
  Sample sample;
  if (op < 0 || depth == 5) {
    const bool named = byte % 2 == 0;
    sample.text = named ? std::string(1, "abc"[which % 3])
                        : std::to_string(which % 12 - 3);
    for (size_t i = 0; i < kCount; ++i) {
      sample.values[i] = named ? kPoints[i][which % 3] : which % 12 - 3;
    }
    return sample;
  }
  const Sample a = Generate(bytes, depth + 1);
  const Sample b = Generate(bytes, depth + 1);
  constexpr const char* kSigns[] = {"+", "-", "*", "//", "%", ",", ","};
  sample.text = op == 5 ? "min" : op == 6 ? "max" : "";
  sample.text += "(" + a.text + kSigns[op] + b.text + ")";
  for (size_t i = 0; i < kCount; ++i) {
    if (!a.values[i] || !b.values[i]) continue;
    sample.values[i] = Apply(op, *a.values[i], *b.values[i]);
  }
  return sample;
}

void Check(bool holds, std::string_view text, const Expression& e) {
  if (holds) return;
  std::cerr << text << " became " << e.ToString() << '\n';
  std::abort();
}

void CheckValues(const Sample& sample, const Expression& e) {
  for (size_t i = 0; i < kCount; ++i) {
    const auto& [a, b, c] = kPoints[i];
    const auto value = Substitute(e, {{"a", a}, {"b", b}, {"c", c}}).number();
    Check(!sample.values[i] || value == sample.values[i], sample.text, e);
  }
}

}  // namespace
}  // namespace axial

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const auto raw = axial::ParseExpression(bytes);
  const bool named = raw.status().message().rfind("ParseExpression: ", 0) == 0;
  axial::Check(raw.ok() ? !raw->is_unknown() : named, bytes, *raw);
  const axial::Sample sample = axial::Generate(bytes, 0);
  const auto parsed = axial::ParseExpression(sample.text);
  if (!parsed.ok()) {
    const std::string_view error = parsed.status().message();
    axial::Check(error.find("must not divide") != error.npos, sample.text, 0);
    return 0;
  }
  axial::CheckValues(sample, *parsed);
  const auto again = axial::ParseExpression(parsed->ToString());
  if (again.ok()) axial::CheckValues(sample, *again);
  return 0;
}
