// A tour of axial's C API, which checks its own results.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "axial/c_api.h"

static axial_error error;

#define EXPECT(condition) expect(condition, #condition, __LINE__)

static void expect(int holds, const char* condition, int line) {
  if (holds) return;
  fprintf(stderr, "line %d: expected %s\n%s\n", line, condition, error.message);
  exit(EXIT_FAILURE);
}

static int same(const float* a, const float* b, size_t count) {
  return memcmp(a, b, count * sizeof(float)) == 0;
}

static DLTensor floats(float* data, int ndim, int64_t* shape) {
  return (DLTensor){.data = data,
                    .device = {kDLCPU, 0},
                    .ndim = ndim,
                    .dtype = {kDLFloat, 32, 1},
                    .shape = shape};
}

static void run_once(const DLTensor* x) {
  float sums[6];
  const DLTensor y = floats(sums, 2, x->shape);
  EXPECT(axial_scan(AXIAL_CUMSUM, x, -1, AXIAL_EXCLUSIVE, &y, NULL, NULL,
                    &error) == AXIAL_OK);
  EXPECT(same(sums, (float[]){0, 3, 4, 0, 1, 6}, 6));

  int64_t positions[2];
  axial_tensor at;
  EXPECT(axial_infer_arg(AXIAL_ARGMAX, x, 1, 0, &at, &error) == AXIAL_OK);
  EXPECT(at.dl.ndim == 1 && at.shape[0] == 2 && at.dl.dtype.bits == 64);
  at.dl.data = positions;
  EXPECT(axial_arg(AXIAL_ARGMAX, x, 1, 0, &at.dl, NULL, &error) == AXIAL_OK);
  EXPECT(positions[0] == 2 && positions[1] == 1);
}

static void transpose_and_view(const DLTensor* x) {
  const int64_t perm[] = {1, 0};
  float columns[6];
  axial_tensor y;
  EXPECT(axial_infer_transpose(x, perm, 2, 0, &y, &error) == AXIAL_OK);
  y.dl.data = columns;
  EXPECT(axial_transpose(x, perm, 2, 0, &y.dl, NULL, &error) == AXIAL_OK);
  EXPECT(same(columns, (float[]){3, 1, 1, 5, 4, 2}, 6));

  EXPECT(axial_unsqueeze(&y.dl, (int64_t[]){0}, 1, &y, &error) == AXIAL_OK);
  EXPECT(y.dl.ndim == 3 && y.shape[1] == 3 && y.dl.data == columns);
}

// A runtime would hand the tasks to its own threads here.
static void parallel_for(void* pool, int64_t count, axial_task task,
                         void* closure) {
  (void)pool;
  for (int64_t i = 0; i < count; ++i) task(closure, i, (int)(i % 2));
}

static void plan_then_run(const DLTensor* x) {
  float means[3];
  const DLTensor y = floats(means, 1, &x->shape[1]);
  axial_plan* plan = malloc(axial_plan_size());
  EXPECT(axial_plan_reduce(AXIAL_MEAN, x, (int64_t[]){0}, 1, 0, &y, plan,
                           axial_plan_size(), &error) == AXIAL_OK);

  axial_context context = {.struct_size = sizeof(axial_context),
                           .parallel_for = parallel_for,
                           .workers = 2};
  context.scratch_size = axial_plan_scratch_size(plan, context.workers);
  char* memory = malloc(context.scratch_size + AXIAL_SCRATCH_ALIGNMENT);
  EXPECT(memory != NULL);
  context.scratch = memory + -(uintptr_t)memory % AXIAL_SCRATCH_ALIGNMENT;

  // A run allocates nothing, and takes any tensors of the planned layout.
  EXPECT(axial_run(plan, x->data, means, NULL, &context, &error) == AXIAL_OK);
  EXPECT(same(means, (float[]){2, 3, 3}, 3));
  const float other[] = {0, 2, 4, 2, 4, 6};
  EXPECT(axial_run(plan, other, means, NULL, &context, &error) == AXIAL_OK);
  EXPECT(same(means, (float[]){1, 3, 5}, 3));
  free(memory);
  free(plan);
}

int main(void) {
  printf("axial %s on %s\n", axial_version(), axial_isa());
  float values[] = {3, 1, 4, 1, 5, 2};
  int64_t shape[] = {2, 3};
  const DLTensor x = floats(values, 2, shape);
  run_once(&x);
  transpose_and_view(&x);
  plan_then_run(&x);

  EXPECT(axial_scan(AXIAL_CUMSUM, &x, 2, 0, &x, NULL, NULL, &error) ==
         AXIAL_INVALID_ARGUMENT);
  printf("An error: %s\nAll results are right.\n", error.message);
  return EXIT_SUCCESS;
}
