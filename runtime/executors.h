// The compiled entry points. Each runs a checked problem with a non-empty
// output, and cannot fail. A program links only those that it names.
#ifndef AXIAL_RUNTIME_EXECUTORS_H_
#define AXIAL_RUNTIME_EXECUTORS_H_

#include "axial/ops/context.h"

namespace axial::internal {

struct Problem;
class Workers;

struct Addresses {
  const void* input;
  void* output;
  void* indices = nullptr;
};

using ExecutorFunction = void(const Problem&, const Addresses&, const Workers&);
using Executor = ExecutorFunction*;

// `offered` is the context's count of workers.
void Launch(Executor executor, const Problem& problem, const Addresses& at,
            const Context& context, int offered);

ExecutorFunction ExecuteArg;
ExecutorFunction ExecuteCast;
ExecutorFunction ExecuteConjugate;
// Copies the tiles of `across`.
ExecutorFunction ExecuteCopy;
ExecutorFunction ExecuteCumExtremum;
ExecutorFunction ExecuteCumProd;
ExecutorFunction ExecuteCumSum;
ExecutorFunction ExecuteLogCumSumExp;
ExecutorFunction ExecuteReduce;
ExecutorFunction ExecuteReshapeCopy;
ExecutorFunction ExecuteTranspose;

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_EXECUTORS_H_
