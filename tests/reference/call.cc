#include "axial/tests/reference/call.h"

#include <algorithm>

namespace axial::test {
namespace {

bool IsRealFamily(Family family) { return family <= Family::kFloat; }

bool Widens(DType input, DType output) {
  const Family from = FamilyOf(input);
  const Family to = FamilyOf(output);
  if (input == DType::kComplex64) return output == DType::kComplex128;
  if (!IsRealFamily(from) || !IsRealFamily(to)) return false;
  if (from == Family::kBool || output == DType::kFloat64) return true;
  if (to == Family::kFloat) {
    return output == DType::kFloat32 && input != DType::kFloat64;
  }
  return Lowest(output) <= Lowest(input) && Highest(output) >= Highest(input);
}

}  // namespace

std::string NameOf(Op op) {
  constexpr const char* kNames[kOpCount] = {
      "CumSum",          "CumProd",      "CumMax",
      "CumMin",          "LogCumSumExp", "ReduceSum",
      "ReduceMean",      "ReduceProd",   "ReduceMax",
      "ReduceMin",       "ReduceL1",     "ReduceL2",
      "ReduceSumSquare", "ReduceLogSum", "ReduceLogSumExp",
      "ReduceAll",       "ReduceAny",    "ArgMax",
      "ArgMin",          "Transpose",    "Cast",
      "ReshapeCopy"};
  return kNames[static_cast<int>(op)];
}

bool Call::Covers(int axis, int rank) const {
  return !axes || std::any_of(axes->begin(), axes->end(), [&](int64_t named) {
    return named == axis || named == axis - rank;
  });
}

DType Call::OutputDType(DType input) const {
  if (output) return *output;
  if (IsArg(op)) return DType::kInt64;
  return IsLogical(op) ? DType::kBool : input;
}

Dims Call::OutputShape(const Dims& input) const {
  const int rank = static_cast<int>(input.size());
  if (op == Op::kCast) return input;
  if (op == Op::kReshapeCopy) return new_shape;
  if (IsScan(op)) return axes ? input : Dims{Product(input)};
  Dims shape;
  if (op == Op::kTranspose) {
    for (const int64_t axis : Permutation(*this, rank)) {
      shape.push_back(input[axis]);
    }
    return shape;
  }
  for (int axis = 0; axis < rank; ++axis) {
    if (!Covers(axis, rank)) {
      shape.push_back(input[axis]);
    } else if (keep_dims) {
      shape.push_back(1);
    }
  }
  return shape;
}

std::string ToString(const Call& call) {
  std::string text = NameOf(call.op);
  if (call.axes) text += " axes " + ToString(*call.axes);
  if (call.exclusive) text += " exclusive";
  if (call.reverse) text += " reverse";
  if (call.last) text += " last";
  if (call.keep_dims) text += " keep_dims";
  if (call.conjugate) text += " conjugate";
  return text;
}

Dims Permutation(const Call& call, int rank) {
  Dims perm(rank);
  for (int i = 0; i < rank; ++i) {
    perm[i] = call.axes ? ((*call.axes)[i] + rank) % rank : rank - 1 - i;
  }
  return perm;
}

bool IsDefined(Op op, DType input, DType output) {
  const bool real = IsRealFamily(FamilyOf(input));
  if (op == Op::kCast && real) return IsRealFamily(FamilyOf(output));
  if (IsMove(op)) return input == output;
  if (IsLogical(op)) return real && output == DType::kBool;
  if (IsArg(op)) {
    return real && (output == DType::kInt32 || output == DType::kInt64);
  }
  if (input != output && !Widens(input, output)) return false;
  switch (FamilyOf(output)) {
    case Family::kBool:
      return IsExtremum(op);
    case Family::kFloat:
      return true;
    case Family::kComplex:
      return op == Op::kCumSum || op == Op::kSum || op == Op::kMean;
    case Family::kOpaque:
      return false;
    default:
      return !IsLog(op);
  }
}

}  // namespace axial::test
