// The last steps of a language model, through the C API. Prints the time of
// each, and a digest of the results that is the same on every platform.
#include <inttypes.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "axial/c_api.h"

enum { kRows = 4, kTokens = 50257, kTop = 50 };

static float logits[kRows * kTokens], uniform[kRows];
static float probabilities[kRows * kTokens], top_values[kRows * kTop];
static int64_t top_tokens[kRows * kTop], drawn[kRows];

static int64_t row_shape[] = {kRows, kTokens}, top_shape[] = {kRows, kTop};
static axial_error error;

static DLTensor tensor(void* data, uint8_t code, int ndim, int64_t* shape) {
  return (DLTensor){.data = data,
                    .device = {kDLCPU, 0},
                    .ndim = ndim,
                    .dtype = {code, code == kDLFloat ? 32 : 64, 1},
                    .shape = shape};
}

static axial_status softmax(const DLTensor* x) {
  const DLTensor y = tensor(probabilities, kDLFloat, 2, row_shape);
  return axial_softmax(AXIAL_SOFTMAX, x, NULL, (int64_t[]){1}, 1, 0, 1, &y,
                       NULL, &error);
}

static axial_status topk(const DLTensor* x) {
  const DLTensor values = tensor(top_values, kDLFloat, 2, top_shape);
  const DLTensor indices = tensor(top_tokens, kDLInt, 2, top_shape);
  return axial_topk(x, kTop, 1, AXIAL_LARGEST, &values, &indices, NULL, &error);
}

static axial_status sample(const DLTensor* x) {
  const DLTensor numbers = tensor(uniform, kDLFloat, 1, row_shape);
  const DLTensor tokens = tensor(drawn, kDLInt, 1, row_shape);
  axial_sample_options options = AXIAL_SAMPLE_DEFAULTS;
  options.temperature = 0.8;
  options.top_p = 0.9;
  return axial_sample(x, &numbers, &options, &tokens, NULL, &error);
}

// A browser's clock is coarse, so this repeats the op for a fifth of a second.
static void measure(const char* name, axial_status (*op)(const DLTensor*)) {
  const DLTensor x = tensor(logits, kDLFloat, 2, row_shape);
  const clock_t start = clock();
  double seconds = 0;
  int runs = 0;
  for (; seconds < 0.2; ++runs) {
    if (op(&x) != AXIAL_OK) {
      fprintf(stderr, "%s\n", error.message);
      exit(EXIT_FAILURE);
    }
    seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
  }
  printf("%s: %.1f us a row\n", name, 1e6 * seconds / runs / kRows);
}

// In [0, 1), with so few bits that a sum of some is exact.
static float draw(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (float)(state >> 44) / (1 << 20);
}

// FNV-1a.
static uint64_t mix(uint64_t digest, const void* data, size_t size) {
  for (size_t i = 0; i < size; ++i)
    digest = (digest ^ ((const uint8_t*)data)[i]) * 0x100000001B3U;
  return digest;
}

int main(void) {
  for (int i = 0; i < kRows * kTokens; ++i) {
    for (int term = 0; term < 12; ++term) logits[i] += 2 * draw() - 1;
  }
  for (int row = 0; row < kRows; ++row) uniform[row] = draw();

  printf("axial %s on %s, rows of %d logits\n", axial_version(), axial_isa(),
         kTokens);
  measure("Softmax", softmax);
  measure("TopK", topk);
  measure("Sample", sample);

  uint64_t digest = 0xCBF29CE484222325U;
  digest = mix(digest, probabilities, sizeof(probabilities));
  digest = mix(digest, top_values, sizeof(top_values));
  digest = mix(digest, top_tokens, sizeof(top_tokens));
  digest = mix(digest, drawn, sizeof(drawn));
  printf("digest: %016" PRIx64 "\n", digest);
  return EXIT_SUCCESS;
}
