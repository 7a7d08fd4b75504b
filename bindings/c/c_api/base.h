// The C API's errors, arguments and plans. Include axial/c_api.h.
#ifndef AXIAL_BINDINGS_C_C_API_BASE_H_
#define AXIAL_BINDINGS_C_C_API_BASE_H_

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

// The instruction set: "baseline", "avx2", "avx512", "neon" or "simd128".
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

#ifdef __cplusplus
}  // extern "C"
#endif
// NOLINTEND

#endif  // AXIAL_BINDINGS_C_C_API_BASE_H_
