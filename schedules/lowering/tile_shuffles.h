// Turns the two loops over a transposing tile into loads, shuffles and stores.
// Halide's own lowering of a transposition goes through memory, and crosses the
// 16-byte blocks of a register, which is slow on x86.
#ifndef AXIAL_SCHEDULES_LOWERING_TILE_SHUFFLES_H_
#define AXIAL_SCHEDULES_LOWERING_TILE_SHUFFLES_H_

#include <algorithm>
#include <string>
#include <vector>

#include "axial/ops/plan/cpu_table.h"
#include "axial/schedules/lowering/lets.h"
#include "axial/schedules/lowering/pass.h"
#include "axial/schedules/lowering/prefetch.h"

namespace axial::schedules {

// The names that a schedule gives the loops: the outer is dense in the input,
// and the inner in the output.
inline constexpr char kTileColumn[] = "tile_column";
inline constexpr char kTileRow[] = "tile_row";

class LowerTiles : public Pass {
 public:
  LowerTiles(const internal::IsaFacts& isa, Expr read_ahead, Expr write_ahead)
      : Pass("LowerTiles"),
        isa_(isa),
        read_ahead_(std::move(read_ahead)),
        write_ahead_(std::move(write_ahead)) {}

 private:
  using Shuffle = Internal::Shuffle;
  using Stmt = Internal::Stmt;
  using IRMutator::visit;

  Stmt visit(const Internal::For* columns) override {
    if (!Internal::ends_with(columns->name, kTileColumn))
      return IRMutator::visit(columns);
    NoteAction();
    const Stmt outer = WithoutLets(columns->body);
    columns_ = columns;
    rows_ = outer.as<Internal::For>();
    const Stmt inner = WithoutLets(rows_->body);
    store_ = inner.as<Internal::Store>();
    load_ = store_->value.as<Internal::Load>();

    const int width = ConstantExtent(columns_);
    const int height = ConstantExtent(rows_);
    const int block = kBlockBytes / load_->type.bytes();
    const int part_width = std::min(width, block);
    const int part_height =
        std::min(height, isa_.register_bytes / load_->type.bytes());
    loads_lines_ = isa_.RegisterHoldsLine() &&
                   width * load_->type.bytes() == internal::kCacheLineBytes;
    input_rows_ = RowStarts(load_->name, load_->index, 0, height);
    std::vector<std::vector<Expr>> outputs(width);
    for (int row = 0; row < height; row += part_height) {
      for (int column = 0; column < width; column += part_width) {
        const std::vector<Expr> part =
            TransposePart(row, column, part_height, part_width, block);
        for (int i = 0; i < part_width; ++i)
          outputs[column + i].push_back(part[i]);
      }
    }
    // Each output row is written in one go, so its cache line is fetched once.
    const std::vector<Expr> output_rows =
        RowStarts(store_->name, store_->index, 1, width);
    std::vector<Stmt> stores;
    stores.reserve(width);
    for (int column = 0; column < width; ++column) {
      stores.push_back(Internal::Store::make(
          store_->name, Shuffle::make_concat(outputs[column]),
          RunOf(output_rows[column], height), store_->param,
          Internal::const_true(height), {}));
    }
    Stmt tile = lets_.Around(Internal::Block::make(stores));
    if (height * load_->type.bytes() >= internal::kCacheLineBytes)
      tile = AfterPrefetch(store_->name, FirstOf(store_->index), 1, width,
                           write_ahead_, tile);
    if (width * load_->type.bytes() >= internal::kCacheLineBytes)
      tile = AfterPrefetch(load_->name, FirstOf(load_->index), 0, height,
                           read_ahead_, tile);
    return tile;
  }

  // Returns the `width` columns of a part one block wide. Each block of a
  // register holds its own rows, so that no shuffle crosses blocks.
  std::vector<Expr> TransposePart(int row, int column, int height, int width,
                                  int block) {
    const int count = std::min(height, block);
    const int blocks = height / count;
    std::vector<Expr> vectors(count);
    for (int i = 0; i < count; ++i) {
      std::vector<Expr> starts(blocks);
      for (int b = 0; b < blocks; ++b)
        starts[b] = input_rows_[row + b * count + i];
      vectors[i] = loads_lines_ ? BlocksOfLines(starts, column / block, block)
                                : Pieces(starts, column, width);
    }
    // That many perfect shuffles of a matrix with `count` rows transpose it.
    for (int level = 1; level < count; level *= 2) {
      std::vector<Expr> zipped(count);
      for (int i = 0; i < count; ++i) {
        zipped[i] = Pick(
            {vectors[i / 2], vectors[(i + count) / 2]}, blocks, width,
            [&](int j) { return i % 2 * width / 2 + j / 2 + j % 2 * width; });
      }
      vectors = zipped;
    }
    std::vector<Expr> columns(width);
    for (int i = 0; i < width; ++i) {
      const auto first = vectors.begin() + i * count / width;
      columns[i] = Pick({first, first + std::max(count / width, 1)}, blocks,
                        count, [&](int j) { return i * count % width + j; });
    }
    return columns;
  }

  // The `width` elements from `column` on of each row, side by side.
  Expr Pieces(std::vector<Expr> rows, int column, int width) {
    for (Expr& row : rows) row = Load(row + column, width);
    return lets_.Bind(Shuffle::make_concat(rows));
  }

  // The same for block `index` of each row's line. LLVM shares the loads, and
  // the first shuffles, among the indices.
  Expr BlocksOfLines(std::vector<Expr> rows, int index, int block) {
    const int lanes = static_cast<int>(rows.size()) * block;
    for (Expr& row : rows) row = lets_.Bind(Load(row, lanes));
    for (; rows.size() > 1; index /= 2) {
      std::vector<int> table(lanes);
      for (int j = 0; j < lanes; ++j)
        table[j] = (j / block * 2 + index % 2) * block + j % block;
      for (size_t i = 0; i < rows.size() / 2; ++i)
        rows[i] =
            lets_.Bind(Shuffle::make({rows[2 * i], rows[2 * i + 1]}, table));
      rows.resize(rows.size() / 2);
    }
    return rows.front();
  }

  Expr Load(const Expr& first, int length) const {
    return Internal::Load::make(load_->type.with_lanes(length), load_->name,
                                RunOf(first, length), load_->image,
                                load_->param, Internal::const_true(length), {});
  }

  // In each block, element j of `length` is element `source(j)` of that block
  // of the vectors, taken in turn.
  template <typename Source>
  Expr Pick(const std::vector<Expr>& vectors, int blocks, int length,
            const Source& source) {
    const int lanes = vectors.front().type().lanes();
    const int each = lanes / blocks;
    std::vector<int> table;
    for (int b = 0; b < blocks; ++b) {
      for (int j = 0; j < length; ++j) {
        table.push_back(source(j) / each * lanes + b * each + source(j) % each);
      }
    }
    return lets_.Bind(Shuffle::make(vectors, table));
  }

  // Steps from row to row by the stride of `dim`. Left to itself, LLVM works
  // out every address before the loop and runs out of registers.
  std::vector<Expr> RowStarts(const std::string& buffer, const Expr& index,
                              int dim, int count) {
    const Expr first = FirstOf(index);
    const Expr stride =
        lets_.Bind(Pinned(cast(first.type(), StrideOf(buffer, dim))));
    std::vector<Expr> starts = {lets_.Bind(Pinned(first))};
    while (--count > 0) starts.push_back(lets_.Bind(starts.back() + stride));
    return starts;
  }

  // Prefetches `count` rows, unless `ahead` is 0, and then runs `tile`.
  Stmt AfterPrefetch(const std::string& buffer, const Expr& first, int dim,
                     int count, const Expr& ahead, const Stmt& tile) const {
    const std::string row = Internal::unique_name('r');
    const Expr start = cast<int64_t>(first) +
                       cast<int64_t>(Internal::Variable::make(Int(32), row)) *
                           StrideOf(buffer, dim);
    const Stmt rows =
        Internal::For::make(row, 0, count, Internal::ForType::Serial,
                            Partition::Never, DeviceAPI::None,
                            Internal::Evaluate::make(PrefetchOf(
                                buffer, ByteOf(load_->type, start) + ahead)));
    return Internal::Block::make(Internal::IfThenElse::make(ahead != 0, rows),
                                 tile);
  }

  // `index` at the tile's first element.
  Expr FirstOf(const Expr& index) const {
    return Internal::simplify(Internal::substitute(
        {{rows_->name, rows_->min}, {columns_->name, columns_->min}}, index));
  }

  static Expr StrideOf(const std::string& buffer, int dim) {
    return Internal::Variable::make(Int(32),
                                    buffer + ".stride." + std::to_string(dim));
  }

  internal::IsaFacts isa_;
  Expr read_ahead_, write_ahead_;
  bool loads_lines_ = false;
  // The index at which each of the tile's input rows starts.
  std::vector<Expr> input_rows_;

  const Internal::For* columns_ = nullptr;
  const Internal::For* rows_ = nullptr;
  const Internal::Store* store_ = nullptr;
  const Internal::Load* load_ = nullptr;
  Lets lets_;
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_TILE_SHUFFLES_H_
