// How a family declares its kernels' scalar arguments once, for both sides.
#ifndef AXIAL_OPS_PLAN_KERNEL_ARGUMENTS_H_
#define AXIAL_OPS_PLAN_KERNEL_ARGUMENTS_H_

namespace axial::internal {

// The arguments are a template over how each is held: the host fills in an
// `Arguments<Value>`, and the generator makes an `Arguments<Halide::Param>`.
//
//   template <template <typename> class Held>
//   struct ScaleArgumentsOf {
//     static constexpr int kLineDim = kNoLineDim;
//     auto all() { return std::tie(factor); }
//     Held<double> factor{};
//   };
//
// kLineDim is the dimension along which a result depends on several elements.
// runtime/kernel.h may cut a call along any other.
template <typename T>
using Value = T;

inline constexpr int kNoLineDim = -1;

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_KERNEL_ARGUMENTS_H_
