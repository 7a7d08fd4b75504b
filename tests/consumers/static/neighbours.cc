// Uses axial beside another Halide library, Abseil and pthreadpool.
#include <pthreadpool.h>

#include <array>
#include <cstdint>

#include "HalideRuntime.h"
#include "axial/ops/absl_status.h"
#include "axial/ops/cumsum.h"
#include "axial/runtime/pool/thread_pool.h"
#include "squares.h"

int main() {
  std::array<int32_t, 4> values = {};
  halide_dimension_t dimension(0, 4, 1);
  halide_buffer_t buffer = {};
  buffer.host = reinterpret_cast<uint8_t*>(values.data());
  buffer.type = halide_type_of<int32_t>();
  buffer.dimensions = 1;
  buffer.dim = &dimension;
  if (squares(&buffer) != 0) return 1;

  pthreadpool_destroy(pthreadpool_create(2));
  axial::ThreadPool pool(2);
  const axial::MutableTensorView view(values.data(), {4});
  const absl::Status status = axial::ToAbsl(
      axial::CumSum(view, /*axis=*/0, view, {}, axial::Context{&pool}));
  return status.ok() && values == std::array<int32_t, 4>{0, 1, 5, 14} ? 0 : 1;
}
