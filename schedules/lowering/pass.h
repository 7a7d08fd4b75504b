// What the IR passes have in common.
#ifndef AXIAL_SCHEDULES_LOWERING_PASS_H_
#define AXIAL_SCHEDULES_LOWERING_PASS_H_

#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "axial/generators/source.h"

namespace axial::schedules {

using namespace axial::generators;  // NOLINT(google-build-using-namespace)

// Shuffles are cheapest within each block of this size in a register.
inline constexpr int kBlockBytes = 16;

// A rewrite that Halide's scheduling language cannot ask for. It changes no
// value. Passes find their loops and calls by name or by shape, so a change
// elsewhere could leave one idle and a kernel silently slow: each says when it
// acts, and the build fails if it never does.
class Pass : public Internal::IRMutator {
 public:
  explicit Pass(std::string name) : name_(std::move(name)) {}

  // Throws if the pass has changed nothing.
  void CheckActed() const {
    if (!acted_) throw std::runtime_error(name_ + " found nothing to act on");
  }

 protected:
  void NoteAction() { acted_ = true; }

 private:
  std::string name_;
  bool acted_ = false;
};

// They run in order, after Halide's own lowering.
using Passes = std::vector<std::unique_ptr<Pass>>;

inline Internal::Stmt WithoutLets(const Internal::Stmt& body) {
  const auto* let = body.as<Internal::LetStmt>();
  if (let == nullptr) return Internal::substitute_in_all_lets(body);
  return WithoutLets(Internal::substitute(let->name, let->value, let->body));
}

inline Internal::Stmt WithBody(const Internal::For* loop,
                               const Internal::Stmt& body) {
  return Internal::For::make(loop->name, loop->min, loop->extent,
                             loop->for_type, loop->partition_policy,
                             loop->device_api, body);
}

inline int ConstantExtent(const Internal::For* loop) {
  return static_cast<int>(*Internal::as_const_int(loop->extent));
}

inline Expr AddressOf(const std::string& buffer) {
  return reinterpret<int64_t>(Internal::Variable::make(Handle(), buffer));
}

// The index of `lanes` adjacent elements.
inline Expr RunOf(const Expr& first, int lanes) {
  if (lanes == 1) return first;
  return Internal::Ramp::make(first, Internal::make_one(first.type()), lanes);
}

// The integer `x`. This emits no instruction, but LLVM may neither move it nor
// fold it into other arithmetic.
inline Expr Pinned(const Expr& x) {
  const Expr none = Internal::make_zero(Handle());
  return Internal::Call::make(
      x.type(), "llvm.annotation.i" + std::to_string(x.type().bits()) + ".p0",
      {x, none, none, 0}, Internal::Call::Extern);
}

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_PASS_H_
