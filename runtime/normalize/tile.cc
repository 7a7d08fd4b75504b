// A tile's blocks, and its elementwise steps. statistics.cc has the rest.
#include "axial/runtime/normalize/tile.h"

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

// What leaves a product or a sum as it is, even the sign of a zero.
const void* Neutral(bool factor, DType dtype) {
  static constexpr float kFloats[] = {-0.0F, 1};
  static constexpr double kDoubles[] = {-0.0, 1};
  if (dtype == DType::kFloat32) return &kFloats[factor];
  return &kDoubles[factor];
}

void Reorder(Block& block, int a, int b, int c, int d) {
  const Quad extents = block.extents, strides = block.strides;
  block.extents = Quad{extents[a], extents[b], extents[c], extents[d]};
  block.strides = Quad{strides[a], strides[b], strides[c], strides[d]};
}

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
    const int place = plan.tensors[i].place;
    if (place < 0) continue;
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
    const int64_t pitch = plan_.state.pitch;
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

Block NormalizeTile::Parameter(int operand, const LinePiece& piece,
                               char* spare) const {
  const NormalizePlan::Tensor& tensor = plan_.tensors[operand];
  if (!tensor.present()) {
    return {Neutral(operand == kScaleOperand, plan_.accumulator),
            plan_.accumulator,
            {piece.within.extent, piece.between.extent, width_, depth_},
            {}};
  }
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
  Block blocks[7];
  int count = 0;
  blocks[count++] = from;
  for (const StateRow row : rows) {
    blocks[count++] =
        Block(plan_.state.In(team_.workspace(), row), plan_.accumulator,
              from.extents, {0, 0, size_, width_ * size_});
  }
  for (const Block& other : others) blocks[count++] = other;
  blocks[count++] = to;
  // The lanes go first, and then the loop that has the most steps.
  const bool columns = plan_.form == Form::kColumns;
  bool merges = columns && depth_ > 1;
  for (int i = 0; i < count && merges; ++i)
    merges =
        blocks[i].strides[kAcross + 1] == width_ * blocks[i].strides[kAcross];
  for (int i = 0; i < count; ++i) {
    Block& block = blocks[i];
    if (merges)
      block.extents[kAcross] *= std::exchange(block.extents[kAcross + 1], 1);
    if (columns) {
      Reorder(block, kAcross, kAlong, kSegment, kAcross + 1);
    } else if (from.extents[kSegment] == 1) {
      Reorder(block, kAlong, kAcross, kAcross + 1, kSegment);
    }
  }
  Call(LineMapKernel(map, plan_.accumulator, plan_.accumulator),
       {blocks, count - 1}, blocks[count - 1], {plan_.scale});
}

}  // namespace axial::internal
