// The C API's Softmax, norms and Variance. Include axial/c_api.h.
#ifndef AXIAL_BINDINGS_C_C_API_NORMALIZE_H_
#define AXIAL_BINDINGS_C_C_API_NORMALIZE_H_

// NOLINTBEGIN: this is C.
#include "axial/c_api/base.h"

#ifdef __cplusplus
extern "C" {
#endif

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

// The statistics have the shape [batch, groups]. Flags: AXIAL_CHANNELS_LAST.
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

// The same, with a group for each channel.
axial_status axial_instance_norm(const DLTensor* input, axial_flags flags,
                                 double epsilon,
                                 const axial_norm_tensors* others,
                                 const DLTensor* output,
                                 const axial_context* context,
                                 axial_error* error);
axial_status axial_plan_instance_norm(const DLTensor* input, axial_flags flags,
                                      double epsilon,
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

#ifdef __cplusplus
}  // extern "C"
#endif
// NOLINTEND

#endif  // AXIAL_BINDINGS_C_C_API_NORMALIZE_H_
