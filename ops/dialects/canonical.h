// The form into which a dialect translates a node. Inference, export and
// planning read this form, and know no dialect.
#ifndef AXIAL_OPS_DIALECTS_CANONICAL_H_
#define AXIAL_OPS_DIALECTS_CANONICAL_H_

#include <memory>
#include <utility>
#include <vector>

#include "axial/ops/export/draft.h"
#include "axial/ops/shape/tensor_type.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

using OutputTypes = std::vector<TensorType>;

// Holds one op of any family: a struct of parameters, which borrows its
// operands from the Node. A family gives each such struct three overloads.
//
//   // Appends the type of every output, the optional ones too, from as much
//   // as is known. It may note in `op` what it has worked out, for the others.
//   Status InferOp(FooOp& op, OutputTypes& outputs);
//   // Returns a value for each output that the draft wants, or for all.
//   Draft::Values ExportOp(const FooOp& op, Draft& draft);
//   // In a header of its own, since only this one needs kernels.
//   void PlanOp(const FooOp& op, Steps& steps);
//
// The last two are called only after the first has succeeded.
class CanonicalOp {
 public:
  template <typename Op>
  CanonicalOp(
      Op op)  // NOLINT(google-explicit-constructor): readers return one.
      : held_(std::make_unique<Held<Op>>(std::move(op))) {}

  Status Infer(OutputTypes& outputs) { return held_->Infer(outputs); }
  Draft::Values Export(Draft& draft) const { return held_->Export(draft); }

  // Null if it holds another kind of op.
  template <typename Op>
  const Op* As() const {
    if (held_->tag() != &Held<Op>::kind) return nullptr;
    return &static_cast<const Held<Op>&>(*held_).op;
  }

 private:
  struct Any {
    virtual ~Any() = default;
    virtual const void* tag() const = 0;
    virtual Status Infer(OutputTypes& outputs) = 0;
    virtual Draft::Values Export(Draft& draft) const = 0;
  };

  template <typename Op>
  struct Held final : Any {
    explicit Held(Op op) : op(std::move(op)) {}

    const void* tag() const override { return &kind; }
    Status Infer(OutputTypes& outputs) override { return InferOp(op, outputs); }
    Draft::Values Export(Draft& draft) const override {
      return ExportOp(op, draft);
    }

    // Its address names the type without RTTI. A linker may merge constants.
    static inline char kind = 0;
    Op op;
  };

  std::unique_ptr<Any> held_;
};

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_CANONICAL_H_
