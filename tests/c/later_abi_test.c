// As abi_test.c, for what later releases added. Add to it; never change a line.
#include <stddef.h>
#include <stdio.h>

#include "axial/c_api.h"

static int failures;

static void compare(const char* what, long actual, long recorded) {
  if (actual == recorded) return;
  fprintf(stderr, "%s is %ld, but was %ld\n", what, actual, recorded);
  ++failures;
}

#define VALUE(expression, recorded) compare(#expression, expression, recorded)

#define FIELD(type, field, offset, size) \
  VALUE(offsetof(type, field), offset);  \
  VALUE(sizeof(((type*)0)->field), size)

// Being volatile, the pointer makes the linker find the symbol.
#define FUNCTION(result, name, ...)                \
  do {                                             \
    result (*volatile symbol)(__VA_ARGS__) = name; \
    (void)symbol;                                  \
  } while (0)

static void record_later_families(void) {
  FUNCTION(axial_status, axial_cast_with, const DLTensor*, axial_flags,
           const DLTensor*, const axial_context*, axial_error*);
  FUNCTION(axial_status, axial_plan_cast_with, const DLTensor*, axial_flags,
           const DLTensor*, axial_plan*, size_t, axial_error*);
  FUNCTION(axial_status, axial_slice, const DLTensor*, const int64_t*,
           const int64_t*, const int64_t*, const int64_t*, size_t,
           axial_tensor*, axial_error*);
  FUNCTION(axial_status, axial_expand, const DLTensor*, const int64_t*, size_t,
           axial_tensor*, axial_error*);
  FUNCTION(axial_status, axial_run_with, const axial_plan*, const void* const*,
           size_t, void* const*, size_t, const axial_context*, axial_error*);
  FUNCTION(axial_status, axial_infer_gather, const DLTensor*, const DLTensor*,
           int64_t, int64_t, axial_tensor*, axial_error*);
  FUNCTION(axial_status, axial_gather, const DLTensor*, const DLTensor*,
           int64_t, int64_t, const DLTensor*, const axial_context*,
           axial_error*);
  FUNCTION(axial_status, axial_plan_gather, const DLTensor*, const DLTensor*,
           int64_t, int64_t, const DLTensor*, axial_plan*, size_t,
           axial_error*);
  FUNCTION(axial_status, axial_infer_gather_elements, const DLTensor*,
           const DLTensor*, int64_t, axial_tensor*, axial_error*);
  FUNCTION(axial_status, axial_gather_elements, const DLTensor*,
           const DLTensor*, int64_t, const DLTensor*, const axial_context*,
           axial_error*);
  FUNCTION(axial_status, axial_plan_gather_elements, const DLTensor*,
           const DLTensor*, int64_t, const DLTensor*, axial_plan*, size_t,
           axial_error*);
  FUNCTION(axial_status, axial_infer_concat, const DLTensor* const*, size_t,
           int64_t, axial_tensor*, axial_error*);
  FUNCTION(axial_status, axial_concat, const DLTensor* const*, size_t, int64_t,
           const DLTensor*, const axial_context*, axial_error*);
  FUNCTION(axial_status, axial_plan_concat, const DLTensor* const*, size_t,
           int64_t, const DLTensor*, axial_plan*, size_t, void*, size_t,
           axial_error*);
  FUNCTION(axial_status, axial_infer_split, const DLTensor*, int64_t,
           const int64_t*, size_t, axial_tensor*, axial_error*);
  FUNCTION(axial_status, axial_split, const DLTensor*, int64_t,
           const DLTensor* const*, size_t, const axial_context*, axial_error*);
  FUNCTION(axial_status, axial_plan_split, const DLTensor*, int64_t,
           const DLTensor* const*, size_t, axial_plan*, size_t, void*, size_t,
           axial_error*);
  FUNCTION(axial_status, axial_infer_pad, int, const DLTensor*, const int64_t*,
           const int64_t*, size_t, axial_tensor*, axial_error*);
  FUNCTION(axial_status, axial_pad, int, const DLTensor*, const int64_t*,
           const int64_t*, size_t, const void*, const DLTensor*,
           const axial_context*, axial_error*);
  FUNCTION(axial_status, axial_plan_pad, int, const DLTensor*, const int64_t*,
           const int64_t*, size_t, const void*, const DLTensor*, axial_plan*,
           size_t, axial_error*);
  FUNCTION(axial_status, axial_infer_tile, const DLTensor*, const int64_t*,
           size_t, axial_tensor*, axial_error*);
  FUNCTION(axial_status, axial_tile, const DLTensor*, const int64_t*, size_t,
           const DLTensor*, const axial_context*, axial_error*);
  FUNCTION(axial_status, axial_plan_tile, const DLTensor*, const int64_t*,
           size_t, const DLTensor*, axial_plan*, size_t, axial_error*);
  FUNCTION(axial_status, axial_infer_depth_to_space, const DLTensor*, int64_t,
           int, axial_tensor*, axial_error*);
  FUNCTION(axial_status, axial_depth_to_space, const DLTensor*, int64_t, int,
           int, const DLTensor*, const axial_context*, axial_error*);
  FUNCTION(axial_status, axial_plan_depth_to_space, const DLTensor*, int64_t,
           int, int, const DLTensor*, axial_plan*, size_t, axial_error*);
  FUNCTION(axial_status, axial_infer_space_to_depth, const DLTensor*, int64_t,
           int, axial_tensor*, axial_error*);
  FUNCTION(axial_status, axial_space_to_depth, const DLTensor*, int64_t, int,
           int, const DLTensor*, const axial_context*, axial_error*);
  FUNCTION(axial_status, axial_plan_space_to_depth, const DLTensor*, int64_t,
           int, int, const DLTensor*, axial_plan*, size_t, axial_error*);
  FUNCTION(axial_status, axial_copy, const DLTensor*, const DLTensor*,
           const axial_context*, axial_error*);
  FUNCTION(axial_status, axial_plan_copy, const DLTensor*, const DLTensor*,
           axial_plan*, size_t, axial_error*);
  FUNCTION(axial_status, axial_infer_normalize, const DLTensor*, const int64_t*,
           size_t, axial_flags, axial_tensor*, axial_error*);
  FUNCTION(axial_status, axial_softmax, int, const DLTensor*, const DLTensor*,
           const int64_t*, size_t, axial_flags, double, const DLTensor*,
           const axial_context*, axial_error*);
  FUNCTION(axial_status, axial_plan_softmax, int, const DLTensor*,
           const DLTensor*, const int64_t*, size_t, axial_flags, double,
           const DLTensor*, axial_plan*, size_t, axial_error*);
  FUNCTION(axial_status, axial_norm, int, const DLTensor*, const int64_t*,
           size_t, axial_flags, double, const axial_norm_tensors*,
           const DLTensor*, const axial_context*, axial_error*);
  FUNCTION(axial_status, axial_plan_norm, int, const DLTensor*, const int64_t*,
           size_t, axial_flags, double, const axial_norm_tensors*,
           const DLTensor*, axial_plan*, size_t, axial_error*);
  FUNCTION(axial_status, axial_group_norm, const DLTensor*, int64_t,
           axial_flags, double, const axial_norm_tensors*, const DLTensor*,
           const axial_context*, axial_error*);
  FUNCTION(axial_status, axial_plan_group_norm, const DLTensor*, int64_t,
           axial_flags, double, const axial_norm_tensors*, const DLTensor*,
           axial_plan*, size_t, axial_error*);
  FUNCTION(axial_status, axial_instance_norm, const DLTensor*, axial_flags,
           double, const axial_norm_tensors*, const DLTensor*,
           const axial_context*, axial_error*);
  FUNCTION(axial_status, axial_plan_instance_norm, const DLTensor*, axial_flags,
           double, const axial_norm_tensors*, const DLTensor*, axial_plan*,
           size_t, axial_error*);
  FUNCTION(axial_status, axial_infer_variance, const DLTensor*, const int64_t*,
           size_t, axial_flags, axial_tensor*, axial_error*);
  FUNCTION(axial_status, axial_variance, int, const DLTensor*, const int64_t*,
           size_t, axial_flags, double, const DLTensor*, const axial_context*,
           axial_error*);
  FUNCTION(axial_status, axial_plan_variance, int, const DLTensor*,
           const int64_t*, size_t, axial_flags, double, const DLTensor*,
           axial_plan*, size_t, axial_error*);
  FUNCTION(axial_status, axial_infer_topk, const DLTensor*, int64_t, int64_t,
           axial_tensor*, axial_tensor*, axial_error*);
  FUNCTION(axial_status, axial_topk, const DLTensor*, int64_t, int64_t, int,
           const DLTensor*, const DLTensor*, const axial_context*,
           axial_error*);
  FUNCTION(axial_status, axial_plan_topk, const DLTensor*, int64_t, int64_t,
           int, const DLTensor*, const DLTensor*, axial_plan*, size_t,
           axial_error*);
  FUNCTION(axial_status, axial_infer_sample, const DLTensor*, axial_tensor*,
           axial_error*);
  FUNCTION(axial_status, axial_sample, const DLTensor*, const DLTensor*,
           const axial_sample_options*, const DLTensor*, const axial_context*,
           axial_error*);
  FUNCTION(axial_status, axial_plan_sample, const DLTensor*, const DLTensor*,
           const axial_sample_options*, const DLTensor*, axial_plan*, size_t,
           axial_error*);
  VALUE(AXIAL_NO_SATURATE, 64);
  VALUE(AXIAL_ROUND_DOWN, 128);
  VALUE(AXIAL_ROUND_NEAREST, 256);
  VALUE(AXIAL_CHANNELS_LAST, 512);
  VALUE(AXIAL_PAD_CONSTANT, 0);
  VALUE(AXIAL_PAD_EDGE, 1);
  VALUE(AXIAL_PAD_REFLECT, 2);
  VALUE(AXIAL_PAD_SYMMETRIC, 3);
  VALUE(AXIAL_PAD_WRAP, 4);
  VALUE(AXIAL_DCR, 0);
  VALUE(AXIAL_CRD, 1);
  VALUE(AXIAL_NCHW, 0);
  VALUE(AXIAL_NHWC, 1);
  VALUE(AXIAL_SOFTMAX, 0);
  VALUE(AXIAL_LOG_SOFTMAX, 1);
  VALUE(AXIAL_LAYER_NORM, 0);
  VALUE(AXIAL_RMS_NORM, 1);
  VALUE(AXIAL_L1_NORMALIZE, 2);
  VALUE(AXIAL_L2_NORMALIZE, 3);
  VALUE(AXIAL_VARIANCE, 0);
  VALUE(AXIAL_STANDARD_DEVIATION, 1);
  VALUE(AXIAL_LARGEST, 0);
  VALUE(AXIAL_SMALLEST, 1);
  const long pointer = sizeof(void*);
  FIELD(axial_norm_tensors, scale, 0, pointer);
  FIELD(axial_norm_tensors, bias, pointer, pointer);
  FIELD(axial_norm_tensors, residual, 2 * pointer, pointer);
  FIELD(axial_norm_tensors, sum, 3 * pointer, pointer);
  FIELD(axial_norm_tensors, mean, 4 * pointer, pointer);
  FIELD(axial_norm_tensors, inverse_deviation, 5 * pointer, pointer);
}

int main(void) {
  record_later_families();
  return failures != 0;
}
