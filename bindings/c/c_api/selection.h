// The C API's TopK and Sample. Include axial/c_api.h.
#ifndef AXIAL_BINDINGS_C_C_API_SELECTION_H_
#define AXIAL_BINDINGS_C_C_API_SELECTION_H_

// NOLINTBEGIN: this is C.
#include "axial/c_api/base.h"

#ifdef __cplusplus
extern "C" {
#endif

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

#ifdef __cplusplus
}  // extern "C"
#endif
// NOLINTEND

#endif  // AXIAL_BINDINGS_C_C_API_SELECTION_H_
