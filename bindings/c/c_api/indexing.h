// The C API's indexing ops. Include axial/c_api.h.
#ifndef AXIAL_BINDINGS_C_C_API_INDEXING_H_
#define AXIAL_BINDINGS_C_C_API_INDEXING_H_

// NOLINTBEGIN: this is C.
#include "axial/c_api/base.h"

#ifdef __cplusplus
extern "C" {
#endif

// Gather and GatherElements
//
// These and the other indexing ops below take any dtype of 1 to 16 bytes.
// docs/indexing.md defines them. `indices` is int32 or int64. A plan runs with
// axial_run_with, which refuses an index that is out of range.

axial_status axial_infer_gather(const DLTensor* input, const DLTensor* indices,
                                int64_t axis, int64_t batch_dims,
                                axial_tensor* output, axial_error* error);
axial_status axial_gather(const DLTensor* input, const DLTensor* indices,
                          int64_t axis, int64_t batch_dims,
                          const DLTensor* output, const axial_context* context,
                          axial_error* error);
axial_status axial_plan_gather(const DLTensor* input, const DLTensor* indices,
                               int64_t axis, int64_t batch_dims,
                               const DLTensor* output, axial_plan* plan,
                               size_t plan_size, axial_error* error);

axial_status axial_infer_gather_elements(const DLTensor* input,
                                         const DLTensor* indices, int64_t axis,
                                         axial_tensor* output,
                                         axial_error* error);
axial_status axial_gather_elements(const DLTensor* input,
                                   const DLTensor* indices, int64_t axis,
                                   const DLTensor* output,
                                   const axial_context* context,
                                   axial_error* error);
axial_status axial_plan_gather_elements(const DLTensor* input,
                                        const DLTensor* indices, int64_t axis,
                                        const DLTensor* output,
                                        axial_plan* plan, size_t plan_size,
                                        axial_error* error);

// Concat and Split
//
// A plan runs with axial_run_with. It keeps what it knows of the list in
// `storage`: axial_plan_storage_size(count) bytes of the caller's, aligned as
// an int64_t. Planning overwrites those even if it fails. They must then stay
// where they are, unchanged, while the plan or a copy of it is used.

size_t axial_plan_storage_size(size_t count);

axial_status axial_infer_concat(const DLTensor* const* inputs, size_t count,
                                int64_t axis, axial_tensor* output,
                                axial_error* error);
axial_status axial_concat(const DLTensor* const* inputs, size_t count,
                          int64_t axis, const DLTensor* output,
                          const axial_context* context, axial_error* error);
axial_status axial_plan_concat(const DLTensor* const* inputs, size_t count,
                               int64_t axis, const DLTensor* output,
                               axial_plan* plan, size_t plan_size,
                               void* storage, size_t storage_size,
                               axial_error* error);

// Sets `count` outputs. `sizes` has their extents on `axis`, of which one may
// be -1. If it is null they are equal, except that the last may be smaller.
axial_status axial_infer_split(const DLTensor* input, int64_t axis,
                               const int64_t* sizes, size_t count,
                               axial_tensor* outputs, axial_error* error);
axial_status axial_split(const DLTensor* input, int64_t axis,
                         const DLTensor* const* outputs, size_t count,
                         const axial_context* context, axial_error* error);
axial_status axial_plan_split(const DLTensor* input, int64_t axis,
                              const DLTensor* const* outputs, size_t count,
                              axial_plan* plan, size_t plan_size, void* storage,
                              size_t storage_size, axial_error* error);

// Pad
//
// `before` and `after` have `count` entries, one for each axis. `value` is one
// element for AXIAL_PAD_CONSTANT, or null for one whose bits are all 0.

enum {
  AXIAL_PAD_CONSTANT = 0,
  AXIAL_PAD_EDGE = 1,
  AXIAL_PAD_REFLECT = 2,
  AXIAL_PAD_SYMMETRIC = 3,
  AXIAL_PAD_WRAP = 4
};

axial_status axial_infer_pad(int mode, const DLTensor* input,
                             const int64_t* before, const int64_t* after,
                             size_t count, axial_tensor* output,
                             axial_error* error);
axial_status axial_pad(int mode, const DLTensor* input, const int64_t* before,
                       const int64_t* after, size_t count, const void* value,
                       const DLTensor* output, const axial_context* context,
                       axial_error* error);
axial_status axial_plan_pad(int mode, const DLTensor* input,
                            const int64_t* before, const int64_t* after,
                            size_t count, const void* value,
                            const DLTensor* output, axial_plan* plan,
                            size_t plan_size, axial_error* error);

// Tile, with one entry of `repeats` for each axis.

axial_status axial_infer_tile(const DLTensor* input, const int64_t* repeats,
                              size_t count, axial_tensor* output,
                              axial_error* error);
axial_status axial_tile(const DLTensor* input, const int64_t* repeats,
                        size_t count, const DLTensor* output,
                        const axial_context* context, axial_error* error);
axial_status axial_plan_tile(const DLTensor* input, const int64_t* repeats,
                             size_t count, const DLTensor* output,
                             axial_plan* plan, size_t plan_size,
                             axial_error* error);

// DepthToSpace and SpaceToDepth, of an image of rank 4.

enum { AXIAL_DCR = 0, AXIAL_CRD = 1 };
enum { AXIAL_NCHW = 0, AXIAL_NHWC = 1 };

axial_status axial_infer_depth_to_space(const DLTensor* input, int64_t block,
                                        int layout, axial_tensor* output,
                                        axial_error* error);
axial_status axial_depth_to_space(const DLTensor* input, int64_t block,
                                  int layout, int order, const DLTensor* output,
                                  const axial_context* context,
                                  axial_error* error);
axial_status axial_plan_depth_to_space(const DLTensor* input, int64_t block,
                                       int layout, int order,
                                       const DLTensor* output, axial_plan* plan,
                                       size_t plan_size, axial_error* error);

axial_status axial_infer_space_to_depth(const DLTensor* input, int64_t block,
                                        int layout, axial_tensor* output,
                                        axial_error* error);
axial_status axial_space_to_depth(const DLTensor* input, int64_t block,
                                  int layout, int order, const DLTensor* output,
                                  const axial_context* context,
                                  axial_error* error);
axial_status axial_plan_space_to_depth(const DLTensor* input, int64_t block,
                                       int layout, int order,
                                       const DLTensor* output, axial_plan* plan,
                                       size_t plan_size, axial_error* error);

// Copy, to an `output` of the input's shape and dtype, and of any strides.

axial_status axial_copy(const DLTensor* input, const DLTensor* output,
                        const axial_context* context, axial_error* error);
axial_status axial_plan_copy(const DLTensor* input, const DLTensor* output,
                             axial_plan* plan, size_t plan_size,
                             axial_error* error);

#ifdef __cplusplus
}  // extern "C"
#endif
// NOLINTEND

#endif  // AXIAL_BINDINGS_C_C_API_INDEXING_H_
