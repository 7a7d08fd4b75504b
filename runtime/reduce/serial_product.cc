#include "axial/runtime/reduce/serial_product.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstring>

#include "axial/generators/reduce/fold.h"
#include "axial/runtime/reduce/row_values.h"

namespace axial::internal {
namespace {

constexpr int64_t kStripLines = 32;

// A product that came out as 0 has only finite factors, so it stays 0 once the
// serial one is. That ends the usual case, of many small factors, early.
bool BothZero(double product, double serial) {
  return product == 0 && serial == 0;
}

void RepairStrip(const SegmentedLines& tile, const Block& lines,
                 const Block& products, double least, char* workspace) {
  const SegmentsPlan& plan = tile.plan();
  const int64_t width = lines.extents[kAcross];
  const DType dtype = products.dtype;
  const int64_t row_bytes = width * products.size;
  // The running products, and then the next factors.
  const Block columns(plan.staging[0].In(workspace), dtype, {1, 1, width, 1},
                      {row_bytes, 0, products.size, 0});
  const Block serial(plan.staging[1].In(workspace), dtype, {1, 1, width, 1});
  Fill(1, serial);
  const auto settled = [&](int64_t i) {
    return IsOrdinary(ValueAt(products, i), least) ||
           std::isnan(ValueAt(serial, i)) ||
           BothZero(ValueAt(products, i), ValueAt(serial, i));
  };

  const Loop<2> run = plan.along[0];
  const int64_t most = plan.staging[0].count / row_bytes - 1;
  int64_t unsettled = 0;
  for (int64_t done = 0; done < plan.length && unsettled < width;) {
    // Short chunks come first, for that early end.
    const int64_t count =
        std::min({most, done + kStripLines, run.extent - done % run.extent});
    Block factors = lines.With(kAlong, count, run.stride[kInput]);
    factors.data += plan.along.OffsetOf(done)[kInput];
    std::memcpy(columns.data, serial.data, row_bytes);
    Convert(factors, columns.Part(kAlong, 1, count));
    Call(FoldKernel(ReduceKind::kProd, ReduceForm::kColumns, dtype, dtype),
         columns.Part(kAlong, 0, count + 1), serial);
    done += count;
    while (unsettled < width && settled(unsettled)) ++unsettled;
  }
  for (int64_t i = 0; i < width; ++i) {
    const double product = ValueAt(products, i);
    if (!IsOrdinary(product, least) && !BothZero(product, ValueAt(serial, i))) {
      CopyValue(serial, i, products, i);
    }
  }
}

}  // namespace

void RepairProducts(const SegmentedLines& lines, const Block& products,
                    char* workspace) {
  const double least = products.dtype == DType::kFloat32 ? FLT_MIN : DBL_MIN;
  const Quad& extents = products.extents;
  for (int64_t y = 0; y < extents[kAcross + 1]; ++y) {
    for (int64_t x = 0; x < extents[kAcross]; x += kStripLines) {
      const Quad first = {0, 0, x, y};
      const Quad counts = {1, 1, std::min(kStripLines, extents[kAcross] - x),
                           1};
      const Block strip = products.Part(first, counts);
      if (AllOrdinary(strip, counts[kAcross], least,
                      [](int64_t) { return false; }))
        continue;
      RepairStrip(lines, lines.lines().Part(first, counts), strip, least,
                  workspace);
    }
  }
}

}  // namespace axial::internal
