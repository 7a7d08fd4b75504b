#include "axial/runtime/select/podiums.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "axial/generators/select/podium.h"
#include "axial/runtime/block.h"
#include "axial/runtime/copy/copy.h"
#include "axial/runtime/kernel.h"

namespace axial::internal {
namespace {

// Writes `count` places from `first` on.
template <typename Position>
void WritePlaces(const TopKPlan& plan, const TopKLines& lines,
                 const Block& podiums, int64_t first, int64_t count) {
  const int64_t pitch = podiums.strides[0] / podiums.size;
  const auto* row =
      reinterpret_cast<const Position*>(podiums.data + podiums.strides[1]);
  const Offsets<3> next_line = plan.across[0].stride;
  for (int64_t y = 0; y < lines.extent(1); ++y, row += lines.extent(0)) {
    for (int64_t place = 0; place < count; ++place) {
      lines.Write(lines.At(first + place, 0, y), next_line, lines.extent(0),
                  [positions = row + place * pitch](int64_t x) -> int64_t {
                    return positions[x];
                  });
    }
  }
}

}  // namespace

void RankOnPodiums(const TopKPlan& plan, const TopKLines& lines,
                   char* workspace) {
  const DType dtype = plan.keying.kernel_dtype();
  const int size = plan.keying.size();
  const int64_t places = PlacesOf(plan.form), length = plan.along.extent;
  // Spare lanes rank whatever the staging holds, and nothing reads the result.
  const int64_t lanes = std::max(lines.count(), kPodiumLines);
  const bool staged =
      plan.choice == TopKStrategy::kStagedPodiums || lanes > lines.count();
  const auto set = [&](int i) {
    const int64_t pitch = plan.podiums.pitch;
    return Block(plan.podiums.In(workspace, i * 2 * places),
                 size == 8 ? DType::kInt64 : DType::kInt32,
                 {places, 2, lanes, 1},
                 {pitch, places * pitch, std::max(size, 4), 0});
  };
  Block so_far = set(0), next = set(1), before = set(2);
  // The next piece, which no hardware would guess.
  const int64_t read_ahead =
      staged ? 0 : -plan.piece * plan.along.stride[kInput];
  const auto kernel = PodiumKernel(plan.form, dtype, dtype);

  for (int64_t ranked = 0; ranked < plan.k; ranked += places) {
    for (int64_t end = length; end > 0; end -= plan.piece) {
      const int64_t first = std::max<int64_t>(end - plan.piece, 0);
      Block piece = lines.Piece(first, end - first);
      if (staged) {
        const Block copy(plan.staging.In(workspace), dtype, piece.extents,
                         {plan.staging.pitch, 0, size, lines.extent(0) * size});
        if (ranked == 0 || plan.piece < length) Copy(piece, copy);
        piece = copy.With(2, lanes, size);
      }
      const Block inputs[] = {piece.With(3, 1, 0), so_far,
                              before.Part(0, places - 1, 1)};
      Call(kernel, inputs, next,
           {plan.keying.flip, plan.keying.nan(), read_ahead,
            static_cast<int32_t>(first),
            /*fresh=*/end == length, /*follows=*/ranked > 0});
      std::swap(so_far.data, next.data);
    }
    (size == 8 ? WritePlaces<int64_t>
               : WritePlaces<int32_t>)(plan, lines, so_far, ranked,
                                       std::min(places, plan.k - ranked));
    std::swap(before.data, so_far.data);
  }
}

}  // namespace axial::internal
