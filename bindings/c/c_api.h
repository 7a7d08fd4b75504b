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
#include <stddef.h>
#include <stdint.h>

#include "axial/ops/version.h"
#include "dlpack/dlpack.h"

#ifdef __cplusplus
extern "C" {
#endif

#define AXIAL_MAX_RANK 32
#define AXIAL_SCRATCH_ALIGNMENT 64

// The AXIAL_VERSION of the library that is linked.
const char* axial_version(void);

// The instruction set in use: "baseline", "avx2", "avx512" or "neon".
const char* axial_isa(void);

// Errors

// Later versions may add codes.
typedef int32_t axial_status;
enum {
  AXIAL_OK = 0,
  AXIAL_INVALID_ARGUMENT = 3,
  AXIAL_RESOURCE_EXHAUSTED = 8,
  // No strides can express the view. axial_reshape_copy serves instead.
  AXIAL_FAILED_PRECONDITION = 9
};

// Names the op, the argument, its value and what is valid. Set only on failure.
typedef struct axial_error {
  char message[256];
} axial_error;

// Arguments

// Options, joined with |. A function refuses those that its op does not list.
typedef uint32_t axial_flags;
enum {
  // Takes the place of `axis`, `axes` or `perm`, which is then ignored.
  AXIAL_ALL_AXES = 1 << 0,
  // A reduced axis stays in the shape, with extent 1.
  AXIAL_KEEP_DIMS = 1 << 1,
  // A scan leaves each element out of its own result.
  AXIAL_EXCLUSIVE = 1 << 2,
  // A scan runs from the last element to the first.
  AXIAL_REVERSE = 1 << 3,
  // A tie goes to the last index.
  AXIAL_LAST = 1 << 4,
  // Complex values are conjugated.
  AXIAL_CONJUGATE = 1 << 5,
  // A value past a float8 type's range becomes a NaN or an infinity.
  AXIAL_NO_SATURATE = 1 << 6,
  // A cast to float8_e8m0fnu rounds so, and not up.
  AXIAL_ROUND_DOWN = 1 << 7,
  AXIAL_ROUND_NEAREST = 1 << 8,
  // GroupNorm's channels are the last axis, and not axis 1.
  AXIAL_CHANNELS_LAST = 1 << 9
};

// A DLTensor with room for its shape and strides: what inference and the view
// ops give. `dl` points into this struct, so do not copy it.
typedef struct axial_tensor {
  DLTensor dl;
  int64_t shape[AXIAL_MAX_RANK];
  int64_t strides[AXIAL_MAX_RANK];
} axial_tensor;

typedef void (*axial_task)(void* closure, int64_t index, int worker);

// The threads and memory that the caller lends to an op. A null context is the
// calling thread and no scratch.
//
//   axial_context context = {.struct_size = sizeof(axial_context)};
typedef struct axial_context {
  // Lets later versions add fields at the end.
  size_t struct_size;
  // Null, or calls `task(closure, index, worker)` for each index in [0, count)
  // and returns when all are done. `worker` is in [0, workers), and no two
  // tasks run with the same one at the same time.
  void (*parallel_for)(void* user_data, int64_t count, axial_task task,
                       void* closure);
  void* user_data;
  int workers;
  // Aligned to AXIAL_SCRATCH_ALIGNMENT. One call uses it at a time.
  void* scratch;
  size_t scratch_size;
} axial_context;

// Plans

// An op, prepared for given dtypes, shapes and strides. It lives in
// axial_plan_size() bytes of the caller's, aligned as an int64_t. It holds no
// pointer to a tensor and needs no clean-up. Within a process it can be copied
// with memcpy, and run from many threads at once.
typedef struct axial_plan axial_plan;

// May grow in later versions.
size_t axial_plan_size(void);

// The scratch that a run needs with so many workers; 0 if `plan` is not one.
size_t axial_plan_scratch_size(const axial_plan* plan, int workers);

// Each address is that of a tensor's first element: `data` plus `byte_offset`.
// `indices` is null unless the plan has them.
axial_status axial_run(const axial_plan* plan, const void* input, void* output,
                       void* indices, const axial_context* context,
                       axial_error* error);

// The same for any op, with the addresses in the order of the tensors in its
// axial_plan_ function. That of an absent tensor is null.
axial_status axial_run_with(const axial_plan* plan, const void* const* inputs,
                            size_t input_count, void* const* outputs,
                            size_t output_count, const axial_context* context,
                            axial_error* error);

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

// Softmax, the norms and Variance
//
// Each takes any float dtypes, and the output may be the input. An optional
// tensor is null if absent. axial_infer_normalize gives the output of Softmax
// or of a norm. axial_infer_variance also gives the shape of a norm's
// statistics. Flags: AXIAL_ALL_AXES, and for a variance AXIAL_KEEP_DIMS.

enum { AXIAL_SOFTMAX = 0, AXIAL_LOG_SOFTMAX = 1 };

axial_status axial_infer_normalize(const DLTensor* input, const int64_t* axes,
                                   size_t count, axial_flags flags,
                                   axial_tensor* output, axial_error* error);
// The input is multiplied by `scale`. A mask of floats is then added, and one
// of bools keeps the elements where it is true.
axial_status axial_softmax(int kind, const DLTensor* input,
                           const DLTensor* mask, const int64_t* axes,
                           size_t count, axial_flags flags, double scale,
                           const DLTensor* output, const axial_context* context,
                           axial_error* error);
axial_status axial_plan_softmax(int kind, const DLTensor* input,
                                const DLTensor* mask, const int64_t* axes,
                                size_t count, axial_flags flags, double scale,
                                const DLTensor* output, axial_plan* plan,
                                size_t plan_size, axial_error* error);

enum {
  AXIAL_LAYER_NORM = 0,
  AXIAL_RMS_NORM = 1,
  AXIAL_L1_NORMALIZE = 2,
  AXIAL_L2_NORMALIZE = 3
};

// A norm's optional tensors; a null pointer to this means none. A plan runs on
// the input and the first three, and on the output and the last three.
typedef struct axial_norm_tensors {
  const DLTensor* scale;
  const DLTensor* bias;
  const DLTensor* residual;
  // Receives input + residual. It may be the residual.
  const DLTensor* sum;
  const DLTensor* mean;
  const DLTensor* inverse_deviation;
} axial_norm_tensors;

axial_status axial_norm(int kind, const DLTensor* input, const int64_t* axes,
                        size_t count, axial_flags flags, double epsilon,
                        const axial_norm_tensors* others,
                        const DLTensor* output, const axial_context* context,
                        axial_error* error);
axial_status axial_plan_norm(int kind, const DLTensor* input,
                             const int64_t* axes, size_t count,
                             axial_flags flags, double epsilon,
                             const axial_norm_tensors* others,
                             const DLTensor* output, axial_plan* plan,
                             size_t plan_size, axial_error* error);

// With as many groups as channels, this is InstanceNorm. The statistics have
// the shape [batch, groups]. Flags: AXIAL_CHANNELS_LAST.
axial_status axial_group_norm(const DLTensor* input, int64_t groups,
                              axial_flags flags, double epsilon,
                              const axial_norm_tensors* others,
                              const DLTensor* output,
                              const axial_context* context, axial_error* error);
axial_status axial_plan_group_norm(const DLTensor* input, int64_t groups,
                                   axial_flags flags, double epsilon,
                                   const axial_norm_tensors* others,
                                   const DLTensor* output, axial_plan* plan,
                                   size_t plan_size, axial_error* error);

enum { AXIAL_VARIANCE = 0, AXIAL_STANDARD_DEVIATION = 1 };

// The input has any real dtype; inference gives float64 unless it is a float.
axial_status axial_infer_variance(const DLTensor* input, const int64_t* axes,
                                  size_t count, axial_flags flags,
                                  axial_tensor* output, axial_error* error);
axial_status axial_variance(int kind, const DLTensor* input,
                            const int64_t* axes, size_t count,
                            axial_flags flags, double correction,
                            const DLTensor* output,
                            const axial_context* context, axial_error* error);
axial_status axial_plan_variance(int kind, const DLTensor* input,
                                 const int64_t* axes, size_t count,
                                 axial_flags flags, double correction,
                                 const DLTensor* output, axial_plan* plan,
                                 size_t plan_size, axial_error* error);

// TopK
//
// The first `k` elements of a stable sort along `axis`, and where each is.
// `order` is one of these two. `indices` is int64 or int32. Either output may
// be null, in inference too.

enum { AXIAL_LARGEST = 0, AXIAL_SMALLEST = 1 };

axial_status axial_infer_topk(const DLTensor* input, int64_t k, int64_t axis,
                              axial_tensor* values, axial_tensor* indices,
                              axial_error* error);
axial_status axial_topk(const DLTensor* input, int64_t k, int64_t axis,
                        int order, const DLTensor* values,
                        const DLTensor* indices, const axial_context* context,
                        axial_error* error);
axial_status axial_plan_topk(const DLTensor* input, int64_t k, int64_t axis,
                             int order, const DLTensor* values,
                             const DLTensor* indices, axial_plan* plan,
                             size_t plan_size, axial_error* error);

// Sample
//
// Draws a token from each row of `logits`, which is along its last axis.
// `uniform` has a float32 or float64 in [0, 1) for each row, and `tokens` is
// int64 or int32. Null options keep every token. A plan's inputs are the
// logits, `uniform`, and the four tensors of the options.
//
//   axial_sample_options options = AXIAL_SAMPLE_DEFAULTS;
//   options.top_p = 0.9;

typedef struct axial_sample_options {
  size_t struct_size;
  double temperature;
  int64_t top_k;
  double top_p;
  double min_p;
  // Each is null, or takes that number's place with one for each row.
  const DLTensor* temperature_by_row;
  const DLTensor* top_k_by_row;
  const DLTensor* top_p_by_row;
  const DLTensor* min_p_by_row;
} axial_sample_options;

#define AXIAL_SAMPLE_DEFAULTS \
  { sizeof(axial_sample_options), 1, INT64_MAX, 1, 0, NULL, NULL, NULL, NULL }

axial_status axial_infer_sample(const DLTensor* logits, axial_tensor* tokens,
                                axial_error* error);
axial_status axial_sample(const DLTensor* logits, const DLTensor* uniform,
                          const axial_sample_options* options,
                          const DLTensor* tokens, const axial_context* context,
                          axial_error* error);
axial_status axial_plan_sample(const DLTensor* logits, const DLTensor* uniform,
                               const axial_sample_options* options,
                               const DLTensor* tokens, axial_plan* plan,
                               size_t plan_size, axial_error* error);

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
