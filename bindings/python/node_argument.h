// Reads a node, as axial/_node.py describes it.
#ifndef AXIAL_BINDINGS_PYTHON_NODE_ARGUMENT_H_
#define AXIAL_BINDINGS_PYTHON_NODE_ARGUMENT_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "axial/bindings/python/array.h"
#include "axial/bindings/python/errors.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/registry.h"

namespace axial::python {

std::string ToString(nb::handle text);

void RaiseIfError(const absl::Status& status);

// ml_dtypes keeps each element of a sub-byte type in a byte of its own. That
// makes it an opaque type to a kernel, and its own type to inference.
enum class SubByte : bool { kOwnType, kOpaque };

// A Node, and the arrays that it borrows.
class NodeArgument {
 public:
  // `description` is that of an axial._node.Node.
  explicit NodeArgument(nb::handle description,
                        SubByte sub_byte = SubByte::kOwnType);

  const Node& node() const { return node_; }
  const std::vector<Array>& arrays() const { return arrays_; }

  // Only the input can tell which opaque type an output has.
  nb::object NumpyDType(DType dtype) const;

  // The fields of a TensorType.
  nb::object Describe(const TensorType& type) const;

  // What a plan of this node takes as its inputs.
  std::vector<const void*> Addresses(const NodePlan& plan) const;

 private:
  Operand ToOperand(const Argument& argument, nb::handle description);
  std::vector<Operand> ToOperands(const Argument& argument, nb::handle list);
  Attribute ToAttribute(const Argument& argument, nb::handle value);

  SubByte sub_byte_;
  Node node_;
  std::string label_;
  std::vector<Array> arrays_;
  nb::object opaque_;
};

}  // namespace axial::python

#endif  // AXIAL_BINDINGS_PYTHON_NODE_ARGUMENT_H_
