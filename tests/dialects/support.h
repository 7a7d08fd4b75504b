// What the tests of the dialects share.
#ifndef AXIAL_TESTS_DIALECTS_SUPPORT_H_
#define AXIAL_TESTS_DIALECTS_SUPPORT_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "axial/ops/dialects/registry.h"

namespace axial::test {

using IntList = std::vector<int64_t>;

// InferenceRegistry(), compiled once for all the tests.
const Registry& Builtins();

// "float32 [N, 3]" for each output, or the error's message.
std::string Inferred(const Node& node, const Registry& registry = Builtins());

// Writes a line such as "y = Cast(x) to=7" for each node, with constants in
// place. `valid` turns false if a name is undefined or defined twice.
class TextBuilder : public GraphBuilder {
 public:
  explicit TextBuilder(int opset, std::optional<DType> declared = std::nullopt)
      : opset_(opset), declared_(declared) {}

  int opset() const override { return opset_; }
  std::string InputName(const Operand& input) override;
  std::string OutputName(int output) override {
    return output == 0 ? "y" : "y" + std::to_string(output);
  }
  std::optional<DType> OutputDType(int /*output*/) const override {
    return declared_;
  }
  std::string TemporaryName(std::string_view hint) override;
  void AddConstant(const std::string& name, const TensorView& value) override;
  void AddNode(const OnnxNode& node) override;

  bool defines(const std::string& name) const { return shown_.count(name) > 0; }

  std::string text;
  bool valid = true;

 private:
  int opset_;
  std::optional<DType> declared_;
  int temporaries_ = 0;
  int constants_ = 0;
  std::map<std::string, std::string> shown_;
};

}  // namespace axial::test

#endif  // AXIAL_TESTS_DIALECTS_SUPPORT_H_
