// The record of what compiled C callers rely on. A removed or retyped function
// fails to build, and a moved field or a changed constant fails to run. Add to
// it; never change a line.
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

static void record_functions(void) {
  FUNCTION(const char*, axial_version, void);
  FUNCTION(const char*, axial_isa, void);
  FUNCTION(size_t, axial_plan_size, void);
  FUNCTION(size_t, axial_plan_scratch_size, const axial_plan*, int);
  FUNCTION(axial_status, axial_run, const axial_plan*, const void*, void*,
           void*, const axial_context*, axial_error*);
  FUNCTION(axial_status, axial_infer_scan, int, const DLTensor*, int64_t,
           axial_flags, axial_tensor*, axial_error*);
  FUNCTION(axial_status, axial_scan, int, const DLTensor*, int64_t, axial_flags,
           const DLTensor*, const DLTensor*, const axial_context*,
           axial_error*);
  FUNCTION(axial_status, axial_plan_scan, int, const DLTensor*, int64_t,
           axial_flags, const DLTensor*, const DLTensor*, axial_plan*, size_t,
           axial_error*);
  FUNCTION(axial_status, axial_infer_reduce, int, const DLTensor*,
           const int64_t*, size_t, axial_flags, axial_tensor*, axial_error*);
  FUNCTION(axial_status, axial_reduce, int, const DLTensor*, const int64_t*,
           size_t, axial_flags, const DLTensor*, const axial_context*,
           axial_error*);
  FUNCTION(axial_status, axial_plan_reduce, int, const DLTensor*,
           const int64_t*, size_t, axial_flags, const DLTensor*, axial_plan*,
           size_t, axial_error*);
  FUNCTION(axial_status, axial_infer_arg, int, const DLTensor*, int64_t,
           axial_flags, axial_tensor*, axial_error*);
  FUNCTION(axial_status, axial_arg, int, const DLTensor*, int64_t, axial_flags,
           const DLTensor*, const axial_context*, axial_error*);
  FUNCTION(axial_status, axial_plan_arg, int, const DLTensor*, int64_t,
           axial_flags, const DLTensor*, axial_plan*, size_t, axial_error*);
  FUNCTION(axial_status, axial_infer_transpose, const DLTensor*, const int64_t*,
           size_t, axial_flags, axial_tensor*, axial_error*);
  FUNCTION(axial_status, axial_transpose, const DLTensor*, const int64_t*,
           size_t, axial_flags, const DLTensor*, const axial_context*,
           axial_error*);
  FUNCTION(axial_status, axial_plan_transpose, const DLTensor*, const int64_t*,
           size_t, axial_flags, const DLTensor*, axial_plan*, size_t,
           axial_error*);
  FUNCTION(axial_status, axial_cast, const DLTensor*, const DLTensor*,
           const axial_context*, axial_error*);
  FUNCTION(axial_status, axial_plan_cast, const DLTensor*, const DLTensor*,
           axial_plan*, size_t, axial_error*);
  FUNCTION(axial_status, axial_reshape_copy, const DLTensor*, const DLTensor*,
           const axial_context*, axial_error*);
  FUNCTION(axial_status, axial_plan_reshape_copy, const DLTensor*,
           const DLTensor*, axial_plan*, size_t, axial_error*);
  FUNCTION(axial_status, axial_unsqueeze, const DLTensor*, const int64_t*,
           size_t, axial_tensor*, axial_error*);
  FUNCTION(axial_status, axial_squeeze, const DLTensor*, const int64_t*, size_t,
           axial_flags, axial_tensor*, axial_error*);
  FUNCTION(axial_status, axial_reshape, const DLTensor*, const int64_t*, size_t,
           axial_tensor*, axial_error*);
  FUNCTION(axial_status, axial_flatten, const DLTensor*, int64_t, axial_tensor*,
           axial_error*);
}

static void record_constants(void) {
  VALUE(AXIAL_MAX_RANK, 32);
  VALUE(AXIAL_SCRATCH_ALIGNMENT, 64);
  VALUE(AXIAL_OK, 0);
  VALUE(AXIAL_INVALID_ARGUMENT, 3);
  VALUE(AXIAL_RESOURCE_EXHAUSTED, 8);
  VALUE(AXIAL_FAILED_PRECONDITION, 9);
  VALUE(AXIAL_ALL_AXES, 1);
  VALUE(AXIAL_KEEP_DIMS, 2);
  VALUE(AXIAL_EXCLUSIVE, 4);
  VALUE(AXIAL_REVERSE, 8);
  VALUE(AXIAL_LAST, 16);
  VALUE(AXIAL_CONJUGATE, 32);
  VALUE(AXIAL_CUMSUM, 0);
  VALUE(AXIAL_CUMPROD, 1);
  VALUE(AXIAL_CUMMAX, 2);
  VALUE(AXIAL_CUMMIN, 3);
  VALUE(AXIAL_LOGCUMSUMEXP, 4);
  VALUE(AXIAL_SUM, 0);
  VALUE(AXIAL_MEAN, 1);
  VALUE(AXIAL_PROD, 2);
  VALUE(AXIAL_MAX, 3);
  VALUE(AXIAL_MIN, 4);
  VALUE(AXIAL_L1, 5);
  VALUE(AXIAL_L2, 6);
  VALUE(AXIAL_SUM_SQUARE, 7);
  VALUE(AXIAL_LOG_SUM, 8);
  VALUE(AXIAL_LOG_SUM_EXP, 9);
  VALUE(AXIAL_ALL, 10);
  VALUE(AXIAL_ANY, 11);
  VALUE(AXIAL_ARGMAX, 0);
  VALUE(AXIAL_ARGMIN, 1);
}

static void record_layouts(void) {
  VALUE(sizeof(axial_status), 4);
  VALUE(sizeof(axial_flags), 4);
  VALUE(sizeof(axial_error), 256);
  FIELD(axial_error, message, 0, 256);

#if UINTPTR_MAX > UINT32_MAX
  VALUE(sizeof(axial_tensor), 560);
  FIELD(axial_tensor, dl, 0, 48);
  FIELD(axial_tensor, shape, 48, 256);
  FIELD(axial_tensor, strides, 304, 256);

  // Its size may grow.
  FIELD(axial_context, struct_size, 0, 8);
  FIELD(axial_context, parallel_for, 8, 8);
  FIELD(axial_context, user_data, 16, 8);
  FIELD(axial_context, workers, 24, 4);
  FIELD(axial_context, scratch, 32, 8);
  FIELD(axial_context, scratch_size, 40, 8);
#else
  VALUE(sizeof(axial_tensor), 552);
  FIELD(axial_tensor, dl, 0, 40);
  FIELD(axial_tensor, shape, 40, 256);
  FIELD(axial_tensor, strides, 296, 256);

  FIELD(axial_context, struct_size, 0, 4);
  FIELD(axial_context, parallel_for, 4, 4);
  FIELD(axial_context, user_data, 8, 4);
  FIELD(axial_context, workers, 12, 4);
  FIELD(axial_context, scratch, 16, 4);
  FIELD(axial_context, scratch_size, 20, 4);
#endif
}

static void first_parallel_for(void* user_data, int64_t count,
                               void (*task)(void*, int64_t, int),
                               void* closure) {
  (void)user_data;
  while (count-- > 0) task(closure, count, 0);
}

static void record_the_first_context(void) {
  const axial_context context = {.struct_size = sizeof(void*) == 8 ? 48 : 24,
                                 .parallel_for = first_parallel_for,
                                 .workers = 1};
  int64_t extent = 0;
  const DLTensor empty = {.device = {kDLCPU, 0},
                          .ndim = 1,
                          .dtype = {kDLFloat, 32, 1},
                          .shape = &extent};
  VALUE(axial_cast(&empty, &empty, &context, NULL), AXIAL_OK);
}

int main(void) {
  record_functions();
  record_constants();
  record_layouts();
  record_the_first_context();
  return failures != 0;
}
