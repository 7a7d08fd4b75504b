// What every algorithm is given. It holds no target.
#ifndef AXIAL_GENERATORS_SOURCE_H_
#define AXIAL_GENERATORS_SOURCE_H_

#include <string>
#include <vector>

#include "Halide.h"

namespace axial::generators {

using namespace Halide;  // NOLINT(google-build-using-namespace)

// Every buffer has four dimensions. An op along an axis runs along `k`, in the
// segments or steps `s`, for the lines (`x`, `y`).
struct Dims {
  Var k{"k"}, s{"s"}, x{"x"}, y{"y"};
  std::vector<Var> all() const { return {k, s, x, y}; }
};

// The dimension that is dense for a row kernel, and for a column kernel.
inline constexpr int kRowDim = 0;
inline constexpr int kColumnDim = 2;

inline bool IsHalf(Type type) { return type.is_float() && type.bits() == 16; }

// Kernels see float16 and bfloat16 as their bits, and a bool as its byte.
inline Type StorageOf(Type type) {
  return IsHalf(type) ? UInt(16) : type.is_bool() ? UInt(8) : type;
}

// One entry of a kernel list.
struct KernelSpec {
  std::string algorithm, form;
  // The dtypes of the input and the output. A float8 type is a byte here.
  Type from, to;
  std::string from_name, to_name;
};

// A kernel's entry and its first input. A family adds its scalar arguments.
struct Source : KernelSpec {
  explicit Source(const KernelSpec& spec)
      : KernelSpec(spec), input(StorageOf(from), 4, "input") {}

  Expr extent(int dim) const { return input.dim(dim).extent(); }

  ImageParam input;
};

template <typename T>
using Scalar = Param<T>;

template <template <template <typename> class> class ArgumentsOf>
struct SourceWith : Source, ArgumentsOf<Scalar> {
  using Source::Source;
};

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_SOURCE_H_
