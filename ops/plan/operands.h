// The tensors of a plan: what is known of each, and the checks on their
// addresses.
#ifndef AXIAL_OPS_PLAN_OPERANDS_H_
#define AXIAL_OPS_PLAN_OPERANDS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "axial/ops/address_space.h"
#include "axial/ops/addresses.h"
#include "axial/ops/builtins.h"
#include "axial/ops/plan/checks.h"
#include "axial/ops/plan/self_overlap.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"

namespace axial::internal {

// What a plan keeps of a tensor. Its strides go into the family's loops.
struct OperandFacts {
  ArgumentName argument() const {
    if (position < 0) return {name};
    return {name, static_cast<size_t>(position)};
  }

  const char* name;
  // Its place in a list of that name, or -1.
  int32_t position;
  // 0 for an optional tensor that is absent.
  uint8_t alignment;
  // For an output, a bit for each of the first inputs: whether the op can run
  // in place over that one, and whether these two layouts can.
  uint8_t could_replace;
  uint8_t may_replace;
  Footprint footprint;
};

struct Addresses {
  const void* input(size_t i = 0) const {
    return i < inputs.size() ? inputs[i] : nullptr;
  }
  void* output(size_t i = 0) const {
    return i < outputs.size() ? outputs[i] : nullptr;
  }

  InputAddresses inputs;
  OutputAddresses outputs;
};

inline bool Overlap(const void* a, const Footprint& a_bytes, const void* b,
                    const Footprint& b_bytes) {
  if (a_bytes.empty() || b_bytes.empty()) return false;
  const int64_t gap = BytesFrom(a, b);
  return gap < a_bytes.end - b_bytes.begin && gap > a_bytes.begin - b_bytes.end;
}

// Whether the two visit the same bytes from one address, element by element.
// They have one shape.
inline bool HaveOneLayout(const TensorSpec& a, const TensorSpec& b) {
  for (int axis = 0; axis < a.rank(); ++axis) {
    if (a.shape()[axis] > 1 && a.strides()[axis] != b.strides()[axis])
      return false;
  }
  return SizeOf(a.dtype()) == SizeOf(b.dtype());
}

// An op's inputs and then its outputs, in the order of their addresses. Each
// has passed CheckSpec, and no output overlaps itself. Inputs may overlap each
// other; an output may overlap only an input that it replaces exactly.
class Operands {
 public:
  // An op with more than this many lends storage for them.
  static constexpr int kInPlaceCount = 8;

  // `storage`, if given, holds every operand and outlives the plan.
  void Begin(std::string_view op, OperandFacts* storage = nullptr) {
    op_ = op;
    storage_ = storage;
  }

  std::string_view op() const { return op_; }
  // What the op reads or what it writes, whichever is more.
  int64_t bytes_moved() const { return std::max(read_, written_); }
  bool writes_nothing() const { return written_ == 0; }
  const OperandFacts& input(int i = 0) const { return all()[i]; }
  const OperandFacts& output(int i = 0) const { return all()[inputs_ + i]; }

  // The inputs come first.
  Status AddInput(const char* name, const TensorSpec& spec, int position = -1) {
    ++inputs_;
    return Add(name, position, spec, read_);
  }
  Status AddOptionalInput(const char* name, const TensorSpec* spec) {
    if (spec != nullptr) return AddInput(name, *spec);
    ++inputs_;
    AddAbsent(name);
    return {};
  }

  Status AddOutput(const char* name, const TensorSpec& spec,
                   const Shape& expected, int position = -1) {
    AXIAL_RETURN_IF_ERROR(Add(name, position, spec, written_));
    const OperandFacts& facts = all()[count_ - 1];
    if (spec.shape() != expected) {
      return Invalid(op_, facts.argument(), " shape is ", spec.shape(),
                     ", but must be ", expected);
    }
    if (!facts.footprint.empty() && SelfOverlapSearch(spec).MayOverlap()) {
      return Invalid(op_, facts.argument(), " strides are ", spec.strides(),
                     ", but must keep the elements apart for shape ", expected);
    }
    return {};
  }
  Status AddOptionalOutput(const char* name, const TensorSpec* spec,
                           const Shape& expected) {
    if (spec != nullptr) return AddOutput(name, *spec, expected);
    AddAbsent(name);
    return {};
  }

  // Lets an output take the place of one of the first inputs, if it `fits`.
  void AllowInPlace(int output, int input, bool fits) {
    OperandFacts& facts = all()[inputs_ + output];
    facts.could_replace |= 1 << input;
    facts.may_replace |= fits << input;
  }

  // For an op that reads only some of its inputs' elements.
  void LimitReadsToWrites() { read_ = std::min(read_, written_); }

  Status Check(const Addresses& at) const {
    AXIAL_RETURN_IF_ERROR(CheckSurplus("inputs", at.inputs, inputs_));
    AXIAL_RETURN_IF_ERROR(
        CheckSurplus("outputs", at.outputs, count_ - inputs_));
    const OperandFacts* const facts = all();
    for (int i = 0; i < count_; ++i) {
      const void* const data = AddressOf(at, i);
      if (!IsUsable(facts[i], data)) return RefuseAddress(facts[i], data);
      for (int other = 0; i >= inputs_ && other < i; ++other) {
        const void* const theirs = AddressOf(at, other);
        if (Overlap(data, facts[i].footprint, theirs, facts[other].footprint) &&
            !(data == theirs && HasBit(facts[i].may_replace, other))) {
          return RefuseOverlap(facts[i], other);
        }
      }
    }
    return {};
  }

  bool AnyOverlaps(const Addresses& at, const void* data,
                   const Footprint& bytes) const {
    for (int i = 0; i < count_; ++i) {
      if (Overlap(data, bytes, AddressOf(at, i), all()[i].footprint))
        return true;
    }
    return false;
  }

 private:
  const OperandFacts* all() const { return storage_ ? storage_ : in_place_; }
  OperandFacts* all() { return storage_ ? storage_ : in_place_; }

  const void* AddressOf(const Addresses& at, int i) const {
    return i < inputs_ ? at.input(i) : at.output(i - inputs_);
  }
  static bool HasBit(uint8_t bits, int i) { return i < 8 && (bits >> i & 1); }

  Status Add(const char* name, int position, const TensorSpec& spec,
             int64_t& total) {
    const bool opaque = ClassOf(spec.dtype()) == TypeClass::kOpaque;
    const int alignment = opaque ? 1 : SizeOf(PartType(spec.dtype()));
    OperandFacts& facts = all()[count_++];
    facts = {name, position, static_cast<uint8_t>(alignment), 0, 0, {}};
    AXIAL_RETURN_IF_ERROR(
        CheckSpec(op_, facts.argument(), spec, facts.footprint));
    total = std::min(total + ElementCount(spec.shape()) * SizeOf(spec.dtype()),
                     kMaxBytes);
    return {};
  }
  void AddAbsent(const char* name) {
    all()[count_++] = {name, -1, 0, 0, 0, {}};
  }

  static size_t Misalignment(const OperandFacts& facts, const void* data) {
    return reinterpret_cast<uintptr_t>(data) & (facts.alignment - 1);
  }
  static bool IsUsable(const OperandFacts& facts, const void* data) {
    if (facts.footprint.empty()) return facts.alignment > 0 || data == nullptr;
    return data != nullptr && Misalignment(facts, data) == 0;
  }

  template <typename Pointers>
  Status CheckSurplus(std::string_view name, const Pointers& given,
                      size_t count) const {
    for (size_t i = count; i < given.size(); ++i) {
      if (given[i] != nullptr) return RefuseUnwanted({name, i});
    }
    return {};
  }

  Status RefuseUnwanted(const ArgumentName& argument) const {
    return Invalid(op_, argument, " is given, but must be null for this plan");
  }

  AXIAL_COLD Status RefuseAddress(const OperandFacts& facts,
                                  const void* data) const {
    if (facts.alignment == 0) return RefuseUnwanted(facts.argument());
    if (data == nullptr) {
      return Invalid(op_, facts.argument(),
                     " data is null, but must be the address of its elements");
    }
    return Invalid(op_, facts.argument(), " address is ",
                   Misalignment(facts, data), " past a multiple of ",
                   facts.alignment, ", but must be aligned to its elements");
  }

  AXIAL_COLD Status RefuseOverlap(const OperandFacts& output, int other) const {
    return Invalid(op_, output.argument(), " overlaps ",
                   all()[other].argument(),
                   ", but their byte ranges must be apart",
                   HasBit(output.could_replace, other)
                       ? ", unless both have one address, element size and "
                         "set of strides"
                       : "");
  }

  std::string_view op_;
  int inputs_ = 0;
  int count_ = 0;
  int64_t read_ = 0;
  int64_t written_ = 0;
  OperandFacts* storage_ = nullptr;
  // Left uninitialised, since clearing it would slow a small op.
  OperandFacts in_place_[kInPlaceCount];
};

// The stride of an extent of 1 is not checked, so it must not be used.
inline int64_t ByteStride(const TensorSpec& spec, int axis) {
  if (spec.shape()[axis] == 1) return 0;
  return spec.strides()[axis] * SizeOf(spec.dtype());
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_OPERANDS_H_
