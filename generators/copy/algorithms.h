// The algorithms that take one element at a time: copies and casts.
#ifndef AXIAL_GENERATORS_COPY_ALGORITHMS_H_
#define AXIAL_GENERATORS_COPY_ALGORITHMS_H_

#include <string>

#include "axial/generators/copy/casts.h"
#include "axial/generators/copy/float8.h"
#include "axial/generators/source.h"
#include "axial/ops/plan/copy_kernels.h"

namespace axial::generators {

using CopySource = SourceWith<internal::CopyArgumentsOf>;
using CastSource = SourceWith<internal::CastArgumentsOf>;

inline Func CopyElements(const Source& in, const Dims& d) {
  Func result("result");
  result(d.all()) = in.input(d.all());
  return result;
}

inline Func CastElements(const CastSource& in, const Dims& d) {
  const Expr x = in.input(d.all());
  const auto value = [&]() -> Expr {
    const std::string& name = in.algorithm;
    if (name == "nonzero")
      return cast<uint8_t>((x & ~cast(x.type(), in.ignored)) != 0);
    if (name == "conjugate")
      return x ^ (cast(x.type(), d.k % 2) << (in.to.bits() - 1));
    if (name == "round_to_odd") return AnyToOddFloat32(x);
    if (name == "from_float8") return FromFloat8(x, in.from_name);
    if (name == "to_float8")
      return ToFloat8(x, in.to_name, in.saturate, in.carry);
    return Convert(x, in.from, in.to);
  };
  Func result("result");
  result(d.all()) = value();
  return result;
}

struct TableFuncs {
  RVar entry;
  Func result{"result"};
};

// Entry i says that input element table(0, i) of dimension 0 goes to output
// element table(1, i).
inline TableFuncs CopyByTable(const Source& in, const ImageParam& table,
                              const Dims& d) {
  const RDom i(0, table.dim(1).extent(), "entry");
  const auto offset = [&](int which) {
    return unsafe_promise_clamped(table(which, i, 0, 0), 0, in.extent(0) - 1);
  };
  TableFuncs f = {i.x};
  f.result(d.all()) = undef(in.to);
  f.result(offset(1), d.s, d.x, d.y) = in.input(offset(0), d.s, d.x, d.y);
  return f;
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_COPY_ALGORITHMS_H_
