// axial's C99 API, over DLPack's DLTensor. docs/ops.md defines each op.
//
//   axial_error error;
//   if (axial_scan(AXIAL_CUMSUM, &x, /*axis=*/-1, AXIAL_EXCLUSIVE, &y,
//                  /*indices=*/NULL, /*context=*/NULL, &error) != AXIAL_OK) {
//     puts(error.message);
//   }
//
// An op that computes has three forms. axial_infer_OP gives the output's shape
// and dtype, axial_OP runs once, and axial_plan_OP prepares for many runs. Only
// axial_OP ever allocates, and only if it needs scratch and is given none.
//
// Tensors are in CPU memory, with any strides; null strides mean dense. No
// function keeps a pointer, and all are thread-safe. One that fails has written
// nothing but `error`, which may be null.
#ifndef AXIAL_BINDINGS_C_C_API_H_
#define AXIAL_BINDINGS_C_C_API_H_

// NOLINTBEGIN: this is C.
#include "axial/c_api/base.h"
#include "axial/c_api/indexing.h"
#include "axial/c_api/normalize.h"
#include "axial/c_api/selection.h"

#ifdef __cplusplus
extern "C" {
#endif

// Scans
//
// Flags: AXIAL_ALL_AXES (scans the flattened input), AXIAL_EXCLUSIVE,
// AXIAL_REVERSE and AXIAL_LAST. `output` may be the input itself, or have a
// wider dtype. `indices` is null, or int64 or int32 for CumMax and CumMin.
//
// Inference, here and below, ignores addresses. It gives a dense tensor of the
// default dtype whose `data` is null, for the caller to set.

enum {
  AXIAL_CUMSUM = 0,
  AXIAL_CUMPROD = 1,
  AXIAL_CUMMAX = 2,
  AXIAL_CUMMIN = 3,
  AXIAL_LOGCUMSUMEXP = 4
};

axial_status axial_infer_scan(int kind, const DLTensor* input, int64_t axis,
                              axial_flags flags, axial_tensor* output,
                              axial_error* error);
axial_status axial_scan(int kind, const DLTensor* input, int64_t axis,
                        axial_flags flags, const DLTensor* output,
                        const DLTensor* indices, const axial_context* context,
                        axial_error* error);
axial_status axial_plan_scan(int kind, const DLTensor* input, int64_t axis,
                             axial_flags flags, const DLTensor* output,
                             const DLTensor* indices, axial_plan* plan,
                             size_t plan_size, axial_error* error);

// Reductions
//
// Flags: AXIAL_ALL_AXES and AXIAL_KEEP_DIMS. An empty list reduces no axis.
// `output` may have a wider dtype than the input, and is bool for all and any.

enum {
  AXIAL_SUM = 0,
  AXIAL_MEAN = 1,
  AXIAL_PROD = 2,
  AXIAL_MAX = 3,
  AXIAL_MIN = 4,
  AXIAL_L1 = 5,
  AXIAL_L2 = 6,
  AXIAL_SUM_SQUARE = 7,
  AXIAL_LOG_SUM = 8,
  AXIAL_LOG_SUM_EXP = 9,
  AXIAL_ALL = 10,
  AXIAL_ANY = 11
};

axial_status axial_infer_reduce(int kind, const DLTensor* input,
                                const int64_t* axes, size_t count,
                                axial_flags flags, axial_tensor* output,
                                axial_error* error);
axial_status axial_reduce(int kind, const DLTensor* input, const int64_t* axes,
                          size_t count, axial_flags flags,
                          const DLTensor* output, const axial_context* context,
                          axial_error* error);
axial_status axial_plan_reduce(int kind, const DLTensor* input,
                               const int64_t* axes, size_t count,
                               axial_flags flags, const DLTensor* output,
                               axial_plan* plan, size_t plan_size,
                               axial_error* error);

// ArgMax and ArgMin
//
// Flags: AXIAL_ALL_AXES (searches the flattened input), AXIAL_KEEP_DIMS and
// AXIAL_LAST. `output` is int64 or int32.

enum { AXIAL_ARGMAX = 0, AXIAL_ARGMIN = 1 };

axial_status axial_infer_arg(int kind, const DLTensor* input, int64_t axis,
                             axial_flags flags, axial_tensor* output,
                             axial_error* error);
axial_status axial_arg(int kind, const DLTensor* input, int64_t axis,
                       axial_flags flags, const DLTensor* output,
                       const axial_context* context, axial_error* error);
axial_status axial_plan_arg(int kind, const DLTensor* input, int64_t axis,
                            axial_flags flags, const DLTensor* output,
                            axial_plan* plan, size_t plan_size,
                            axial_error* error);

// Transpose
//
// The output's axis i is the input's axis perm[i]. Takes any dtype of 1 to 16
// bytes. Flags: AXIAL_ALL_AXES (reverses the axes) and AXIAL_CONJUGATE.

axial_status axial_infer_transpose(const DLTensor* input, const int64_t* perm,
                                   size_t count, axial_flags flags,
                                   axial_tensor* output, axial_error* error);
axial_status axial_transpose(const DLTensor* input, const int64_t* perm,
                             size_t count, axial_flags flags,
                             const DLTensor* output,
                             const axial_context* context, axial_error* error);
axial_status axial_plan_transpose(const DLTensor* input, const int64_t* perm,
                                  size_t count, axial_flags flags,
                                  const DLTensor* output, axial_plan* plan,
                                  size_t plan_size, axial_error* error);

// Cast, to the dtype of `output`, which has the input's shape.

axial_status axial_cast(const DLTensor* input, const DLTensor* output,
                        const axial_context* context, axial_error* error);
axial_status axial_plan_cast(const DLTensor* input, const DLTensor* output,
                             axial_plan* plan, size_t plan_size,
                             axial_error* error);

// The same with flags, for a float8 output: AXIAL_NO_SATURATE, and one of
// AXIAL_ROUND_DOWN and AXIAL_ROUND_NEAREST.

axial_status axial_cast_with(const DLTensor* input, axial_flags flags,
                             const DLTensor* output,
                             const axial_context* context, axial_error* error);
axial_status axial_plan_cast_with(const DLTensor* input, axial_flags flags,
                                  const DLTensor* output, axial_plan* plan,
                                  size_t plan_size, axial_error* error);

// ReshapeCopy, of the elements in row-major order, to the shape of `output`.

axial_status axial_reshape_copy(const DLTensor* input, const DLTensor* output,
                                const axial_context* context,
                                axial_error* error);
axial_status axial_plan_reshape_copy(const DLTensor* input,
                                     const DLTensor* output, axial_plan* plan,
                                     size_t plan_size, axial_error* error);

// Views
//
// `view` shares the input's memory, and `input` may be its own `dl`. No element
// is read, so on a tensor with null data and strides these infer a shape.

// `axes` are positions in the view.
axial_status axial_unsqueeze(const DLTensor* input, const int64_t* axes,
                             size_t count, axial_tensor* view,
                             axial_error* error);
// Flags: AXIAL_ALL_AXES (drops every extent of 1).
axial_status axial_squeeze(const DLTensor* input, const int64_t* axes,
                           size_t count, axial_flags flags, axial_tensor* view,
                           axial_error* error);
// One extent may be -1, to be inferred.
axial_status axial_reshape(const DLTensor* input, const int64_t* shape,
                           size_t count, axial_tensor* view,
                           axial_error* error);
// Merges the axes before `axis`, and those from it on.
axial_status axial_flatten(const DLTensor* input, int64_t axis,
                           axial_tensor* view, axial_error* error);
// Each list has `count` entries. Null `axes` are the first ones, and null
// `steps` are 1s. The view's `data` is its first element, unless the input's is
// null.
axial_status axial_slice(const DLTensor* input, const int64_t* starts,
                         const int64_t* ends, const int64_t* axes,
                         const int64_t* steps, size_t count, axial_tensor* view,
                         axial_error* error);
// Broadcasts the input against `shape`.
axial_status axial_expand(const DLTensor* input, const int64_t* shape,
                          size_t count, axial_tensor* view, axial_error* error);

#ifdef __cplusplus
}  // extern "C"
#endif
// NOLINTEND

#endif  // AXIAL_BINDINGS_C_C_API_H_
