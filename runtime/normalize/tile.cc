// A tile's blocks, and its elementwise steps. statistics.cc has the rest.
#include "axial/runtime/normalize/tile.h"

#include <cstring>
#include <utility>

#include "axial/generators/normalize/line_map.h"
#include "axial/runtime/copy/convert.h"
#include "axial/runtime/copy/copy.h"
#include "axial/runtime/kernel.h"

namespace axial::internal {
namespace {

constexpr bool IsInput(int operand) {
  return operand == kInput || operand == kAddend || operand == kScaleOperand ||
         operand == kBiasOperand;
}

// What leaves a sum or a product as it is, even the sign of a zero.
const void* NeutralElement(bool factor, DType dtype) {
  static constexpr float kFloats[] = {-0.0F, 1};
  static constexpr double kDoubles[] = {-0.0, 1};
  static constexpr uint16_t kHalves[] = {0x8000, 0x3C00, 0x8000, 0x3F80};
  if (dtype == DType::kFloat32) return &kFloats[factor];
  if (dtype == DType::kFloat64) return &kDoubles[factor];
  return &kHalves[(dtype == DType::kBFloat16 ? 2 : 0) + factor];
}

// The operands of a LineMap, whose loops change together.
class MapBlocks {
 public:
  void Add(const Block& block) { blocks_[count_++] = block; }
  int64_t extent(int dim) const { return blocks_[0].extents[dim]; }
  Blocks inputs() const { return {blocks_, count_ - 1}; }
  const Block& output() const { return blocks_[count_ - 1]; }

  // Makes one loop of two, if the outer continues the inner in every block.
  void Join(int inner, int outer) {
    if (extent(outer) == 1) return;
    for (const Block& block : *this) {
      if (block.strides[outer] != block.extents[inner] * block.strides[inner])
        return;
    }
    for (Block& block : *this)
      block.extents[inner] *= std::exchange(block.extents[outer], 1);
  }

  void Reorder(int a, int b, int c, int d) {
    for (Block& block : *this) {
      const Quad extents = block.extents, strides = block.strides;
      block.extents = Quad{extents[a], extents[b], extents[c], extents[d]};
      block.strides = Quad{strides[a], strides[b], strides[c], strides[d]};
    }
  }

  // Puts `rows` rows side by side in the lanes, if there are no gaps between
  // them. The `repeated` blocks after the first hold that many copies of
  // theirs.
  void Widen(int64_t rows, size_t repeated) {
    if (extent(1) % rows != 0) return;
    for (size_t i = 0; i < static_cast<size_t>(count_); ++i) {
      const Block& block = blocks_[i];
      const bool copies = i >= 1 && i <= repeated;
      if (!copies && block.strides[1] != block.extents[0] * block.strides[0])
        return;
    }
    for (Block& block : *this) {
      block.extents[0] *= rows;
      block.extents[1] /= rows;
      block.strides[1] *= rows;
    }
  }

  Block* begin() { return blocks_; }
  Block* end() { return blocks_ + count_; }

 private:
  Block blocks_[7];
  int count_ = 0;
};

}  // namespace

NormalizeTile::NormalizeTile(const NormalizePlan& plan,
                             const NormalizeNest& fold, const Addresses& at,
                             const Tile<kNormalizeOperands>& tile,
                             const Workers& team)
    : plan_(plan), fold_(fold), team_(team), size_(SizeOf(plan.accumulator)) {
  const bool grouped = plan.group.extent > 1;
  width_ = grouped ? plan.group.extent : tile.extents[0];
  depth_ = tile.extents[grouped ? 0 : 1];
  width_stride_ = grouped ? plan.group.stride : plan.across[0].stride;
  depth_stride_ = plan.across[grouped ? 0 : 1].stride;
  for (int i = 0; i < kNormalizeOperands; ++i) {
    if (!plan.tensors[i].present()) continue;
    const int place = static_cast<uint8_t>(plan.tensors[i].place);
    const void* const first = IsInput(i) ? at.input(place) : at.output(place);
    data_[i] = static_cast<char*>(const_cast<void*>(first)) + plan.origin[i] +
               tile.origin[i];
  }
  if (plan.length > 0)
    ClearPadding(plan.state.In(team.workspace()), kStateRows);
}

Block NormalizeTile::Row(StateRow row) const {
  return {plan_.state.In(team_.workspace(), row),
          plan_.accumulator,
          {1, 1, width_, depth_}};
}

Block NormalizeTile::In(int operand, const LinePiece& piece) const {
  return {data_[operand] + piece.offset[operand],
          plan_.tensors[operand].dtype,
          {piece.within.extent, piece.between.extent, width_, depth_},
          {piece.within.stride[operand], piece.between.stride[operand],
           width_stride_[operand], depth_stride_[operand]}};
}

// A group's columns all have its values, so the first will do.
Block NormalizeTile::LineValuesIn(int operand) const {
  const Block all = In(operand, {0, {}, {1, {}}, {1, {}}});
  return plan_.group.extent > 1 ? all.Part(kAcross, 0, 1) : all;
}

Block NormalizeTile::LineValuesOf(StateRow row) const {
  return plan_.group.extent > 1 ? Row(row).Part(kAcross, 0, 1) : Row(row);
}

// If `line_length` is not 0, `data` holds whole lines of that many elements.
Block NormalizeTile::StagingAt(char* data, const LinePiece& piece,
                               int64_t line_length) const {
  const int64_t length = piece.within.extent, count = piece.between.extent;
  const int64_t position = line_length > 0 ? piece.position : 0;
  const Quad extents = {length, count, width_, depth_};
  if (plan_.form == Form::kColumns) {
    const int64_t pitch = plan_.staged_pitch;
    return {data + position * pitch,
            plan_.accumulator,
            extents,
            {pitch, length * pitch, size_, width_ * size_}};
  }
  const int64_t segment = PaddedRun(plan_, length) * size_;
  const int64_t line =
      line_length > 0 ? PaddedRun(plan_, line_length) * size_ : count * segment;
  return {data + position * size_,
          plan_.accumulator,
          extents,
          {size_, segment, line, width_ * line}};
}

Block NormalizeTile::Staging(const LinePiece& piece, char* workspace) const {
  if (!plan_.resident) return StagingAt(plan_.elements.In(workspace), piece, 0);
  return StagingAt(plan_.elements.In(team_.workspace()), piece,
                   fold_[0].extent);
}

Block NormalizeTile::Spare(const LinePiece& piece, char* workspace) const {
  return StagingAt(plan_.spare[0].In(workspace), piece, 0);
}

Block NormalizeTile::Load(const LinePiece& piece, char* workspace) const {
  Block source = In(kInput, piece);
  const bool direct = plan_.tensors[kInput].direct;
  if (direct && !plan_.prepares) return source;
  const Block staged = Staging(piece, workspace);
  if (!direct) {
    Convert(source, staged);
    source = staged;
  }
  if (!plan_.prepares) return staged;
  char* const spare = plan_.spare[0].In(workspace);
  const Block addend = Parameter(kAddend, piece, spare);
  Map(addend.dtype == DType::kBool ? LineMap::kMask : LineMap::kAdd, source, {},
      {addend}, staged);
  if (plan_.rounds) {
    const Block rounded =
        StagingFor(staged, LaneDim(plan_), plan_.input, spare);
    Convert(staged, rounded);
    Convert(rounded, staged);
  }
  return staged;
}

Block NormalizeTile::LoadAgain(const LinePiece& piece, char* workspace) const {
  const bool staged = plan_.prepares || !plan_.tensors[kInput].direct;
  return staged && plan_.resident ? Staging(piece, workspace)
                                  : Load(piece, workspace);
}

Block NormalizeTile::Neutral(int operand, DType dtype,
                             const LinePiece& piece) const {
  return {NeutralElement(operand == kScaleOperand, dtype),
          dtype,
          {piece.within.extent, piece.between.extent, width_, depth_},
          {}};
}

Block NormalizeTile::Parameter(int operand, const LinePiece& piece,
                               char* spare) const {
  const NormalizePlan::Tensor& tensor = plan_.tensors[operand];
  if (!tensor.present()) return Neutral(operand, plan_.accumulator, piece);
  Block source = In(operand, piece);
  if (tensor.direct) return source;
  // What is broadcast is staged once.
  const Quad extents = source.extents;
  for (int dim = 0; dim < kTileRank; ++dim) {
    if (source.strides[dim] == 0) source.extents[dim] = 1;
  }
  const bool is_bool = tensor.dtype == DType::kBool;
  Block staged = StagingFor(source, LaneDim(plan_),
                            is_bool ? tensor.dtype : plan_.accumulator, spare);
  (is_bool ? Copy : Convert)(source, staged);
  staged.extents = extents;
  for (int dim = 0; dim < kTileRank; ++dim) {
    if (source.strides[dim] == 0) staged.strides[dim] = 0;
  }
  return staged;
}

Block NormalizeTile::Target(const LinePiece& piece, char* workspace) const {
  return plan_.tensors[kOutput].direct ? In(kOutput, piece)
                                       : Staging(piece, workspace);
}

void NormalizeTile::Store(const Block& target, const LinePiece& piece) const {
  if (!plan_.tensors[kOutput].direct) Convert(target, In(kOutput, piece));
}

void NormalizeTile::Map(LineMap map, const Block& from,
                        std::initializer_list<StateRow> rows,
                        std::initializer_list<Block> others,
                        const Block& to) const {
  MapBlocks blocks;
  blocks.Add(from);
  const RowSlot& state = plan_.repeats > 1 ? plan_.repeated : plan_.state;
  for (const StateRow row : rows) {
    blocks.Add({state.In(team_.workspace(), row),
                plan_.accumulator,
                from.extents,
                {0, 0, size_, width_ * size_}});
  }
  for (const Block& other : others) blocks.Add(other);
  blocks.Add(to);
  blocks.Join(kAlong, kSegment);
  // The lanes go first, and then the loop that has the most steps.
  if (plan_.form == Form::kColumns) {
    blocks.Join(kAcross, kAcross + 1);
    blocks.Reorder(kAcross, kAlong, kSegment, kAcross + 1);
    if (plan_.repeats > 1) blocks.Widen(plan_.repeats, rows.size());
  } else if (blocks.extent(kSegment) == 1) {
    blocks.Reorder(kAlong, kAcross, kAcross + 1, kSegment);
  }
  Call(LineMapKernel(map, plan_.accumulator, plan_.accumulator),
       blocks.inputs(), blocks.output(), {plan_.scale});
}

LinePiece NormalizeTile::Whole() const {
  return {0, {}, plan_.along[0], {1, {}}};
}

Block NormalizeTile::RowsOf(const Block& whole) {
  return whole.Swapped(kSegment, kAcross);
}

void NormalizeTile::Repeat(StateRow row) const {
  if (plan_.repeats == 1) return;
  char* const values = plan_.repeated.In(team_.workspace(), row);
  std::memcpy(values, Row(row).data, width_ * size_);
  for (int64_t done = 1; done < plan_.repeats; done *= 2)
    std::memcpy(values + done * width_ * size_, values, done * width_ * size_);
}

}  // namespace axial::internal
