// What a converter implements to receive the ONNX nodes of one op.
#ifndef AXIAL_OPS_EXPORT_GRAPH_BUILDER_H_
#define AXIAL_OPS_EXPORT_GRAPH_BUILDER_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "axial/ops/dialects/node.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/tensor.h"

namespace axial {

// The lowest opset in which a node can be written.
struct OpsetRequirement {
  int opset = 0;
  std::string reason;
};

// A node of ONNX's default domain.
struct OnnxNode {
  using Value = std::variant<int64_t, float, std::string, std::vector<int64_t>>;

  std::string op_type;
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  std::vector<std::pair<std::string, Value>> attributes = {};
};

// Nodes arrive in topological order. A built-in mapper that fails adds nothing.
class GraphBuilder {
 public:
  virtual ~GraphBuilder() = default;

  // The opset of the model being written.
  virtual int opset() const = 0;
  // Asked only of the operands that the new nodes read.
  virtual std::string InputName(const Operand& input) { return input.name; }
  virtual std::string OutputName(int output) = 0;
  // The dtype that the source model declares, if it does. Mappers cast to it.
  virtual std::optional<DType> OutputDType(int /*output*/) const {
    return std::nullopt;
  }
  // Gives the shape that the source framework declares for an output whose rank
  // depends on the input's extents, and which inference therefore leaves open.
  virtual void ExpectShape(int /*output*/, const SymbolicShape& /*shape*/) {}
  // A name that nothing else in the graph has.
  virtual std::string TemporaryName(std::string_view hint) = 0;

  // `value` is dense, and lives only during the call.
  virtual void AddConstant(const std::string& name,
                           const TensorView& value) = 0;
  virtual void AddNode(const OnnxNode& node) = 0;
};

}  // namespace axial

#endif  // AXIAL_OPS_EXPORT_GRAPH_BUILDER_H_
