// A tour of axial: ./bazelw run //examples:quickstart
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <vector>

#include "axial/ops/cumsum.h"
#include "axial/ops/reduce.h"
#include "axial/ops/transpose.h"
#include "axial/ops/unsqueeze.h"
#include "axial/runtime/isa.h"

namespace {

void Check(const axial::Status& status) {
  if (status.ok()) return;
  std::cerr << status.message() << '\n';
  std::exit(EXIT_FAILURE);
}

template <typename List>
void Print(const char* label, const List& list) {
  std::cout << label << ':';
  for (const auto item : list) std::cout << ' ' << item;
  std::cout << '\n';
}

// Finds how many of the likeliest tokens hold 90% of the probability.
void TopP() {
  constexpr int64_t kTokens = 32000;
  std::vector<float> cdf(kTokens);
  for (int token = 0; token < kTokens; ++token) {
    const double logit = -1.3 * std::log(token + 1);  // Sorted, and Zipf-like.
    cdf[token] = static_cast<float>(std::exp(logit));
  }
  // In place. The sums never step down, so a binary search is safe.
  const axial::MutableTensorView view(cdf.data(), {kTokens});
  Check(axial::CumSum(view, /*axis=*/0, view));
  const auto cut = std::lower_bound(cdf.begin(), cdf.end(), 0.9F * cdf.back());
  std::cout << "Top-p 0.9 keeps " << cut - cdf.begin() + 1 << " of " << kTokens
            << " tokens\n";
}

// Prepares an RGB image for a network that wants NCHW.
void Image() {
  // Shapes can be inferred at compile time, where a bad axis fails to compile.
  constexpr axial::Shape kHwc = {480, 640, 3};
  constexpr axial::Shape kChw = *axial::InferTransposeShape(kHwc, {2, 0, 1});
  Print("Inferred CHW shape", kChw);

  std::vector<float> pixels;
  for (int y = 0; y < kHwc[0]; ++y) {
    for (int x = 0; x < kHwc[1]; ++x) {  // Red rises across, and green down.
      pixels.insert(pixels.end(), {static_cast<float>(x) / 639,
                                   static_cast<float>(y) / 958, 0.75F});
    }
  }
  const axial::TensorView image(pixels.data(), kHwc);

  float means[3];
  Check(axial::Reduce(axial::ReduceKind::kMean, image, /*axes=*/{0, 1},
                      {means, {3}}));
  Print("Channel means", means);

  std::vector<float> planes(pixels.size());
  const axial::MutableTensorView chw(planes.data(), kChw);
  Check(axial::Transpose(image, /*perm=*/{2, 0, 1}, chw));

  const auto batch = axial::Unsqueeze(chw, /*axes=*/{0});  // Copies nothing.
  Check(batch.status());
  Print("Batch shape", batch->shape());

  // A bad argument gives a status, and nothing is written.
  std::cout << "An error: " << axial::CumSum(chw, /*axis=*/3, chw).message()
            << '\n';
}

}  // namespace

int main() {
  std::cout << "Instruction set: " << axial::IsaName() << '\n';
  TopP();
  Image();
}
