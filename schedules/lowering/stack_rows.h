// Gathers words from a few rows that are staged as one, a column after another.
// One load takes a column, and shuffles within the blocks of a register part
// the rows again. Halide would load each word by itself, and its loops cannot
// start at a place that depends on an address.
#ifndef AXIAL_SCHEDULES_LOWERING_STACK_ROWS_H_
#define AXIAL_SCHEDULES_LOWERING_STACK_ROWS_H_

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "axial/schedules/lowering/gather_words.h"
#include "axial/schedules/lowering/lets.h"
#include "axial/schedules/lowering/pass.h"
#include "axial/schedules/lowering/prefetch.h"
#include "axial/schedules/lowering/zip_channels.h"

namespace axial::schedules {

// The names that a schedule gives the loops that fill the stack and that gather
// from it. Each is around the loop over the rows, and has a vector of words.
inline constexpr char kStagedColumn[] = "staged_column";
inline constexpr char kGatheredColumn[] = "gathered_column";

class StackRows : public Pass {
 public:
  StackRows(int vector_bytes, std::string positions)
      : Pass("StackRows"),
        vector_bytes_(vector_bytes),
        positions_(std::move(positions)) {}

 private:
  using Shuffle = Internal::Shuffle;
  using Stmt = Internal::Stmt;
  using IRMutator::visit;

  static constexpr char kFirst[] = "first_column";

  Stmt visit(const Internal::For* columns) override {
    const bool stages = Internal::ends_with(columns->name, kStagedColumn);
    if (!stages && !Internal::ends_with(columns->name, kGatheredColumn))
      return IRMutator::visit(columns);
    NoteAction();
    const Stmt outer = WithoutLets(columns->body);
    columns_ = columns;
    rows_ = outer.as<Internal::For>();
    const Stmt inner = WithoutLets(rows_->body);
    store_ = inner.as<Internal::Store>();
    const auto* const load = store_->value.as<Internal::Load>();
    count_ = ConstantExtent(rows_);
    lanes_ = vector_bytes_ / load->type.bytes();
    return stages ? Steps(load->name, load->index, Stage(load))
                  : Steps(store_->name, store_->index, Gather(load->type));
  }

  // Runs `step` for each vector of columns. The first and the last may overlap
  // their neighbours, so that the others are aligned in a long first row of
  // `buffer` that starts half a vector in.
  Stmt Steps(const std::string& buffer, const Expr& index,
             const Stmt& step) const {
    constexpr int kFewestSteps = 16;
    const Type type = store_->value.type();
    const Expr address =
        AddressOf(buffer) +
        ByteOf(type,
               Internal::substitute(kFirst, columns_->min, At(0, 0, index)));
    const Expr extent = columns_->extent;
    const Expr skew = select(
        extent >= kFewestSteps * lanes_,
        cast<int32_t>(address & (vector_bytes_ - kBlockBytes)) / type.bytes(),
        0);
    const Expr counter = Internal::Variable::make(Int(32), columns_->name);
    const auto from = [&](const Expr& first) {
      return Internal::LetStmt::make(kFirst, columns_->min + first, step);
    };
    return Internal::Block::make(
        {Internal::IfThenElse::make(skew != 0, from(0)),
         Internal::For::make(columns_->name, 0, (extent - skew - 1) / lanes_,
                             columns_->for_type, Partition::Never,
                             columns_->device_api,
                             from(skew + counter * lanes_)),
         from(extent - lanes_)});
  }

  Stmt Stage(const Internal::Load* load) const {
    std::vector<Expr> vectors(count_);
    for (int row = 0; row < count_; ++row)
      vectors[row] =
          Load(load->type, load->name, At(0, row, load->index), lanes_);
    return Store(Shuffle::make_interleave(vectors), 0);
  }

  Stmt Gather(Type type) const {
    // Each block of the vectors, taken in turn, holds the columns of that block
    // of the results.
    const int block = kBlockBytes / type.bytes();
    std::vector<std::vector<Expr>> columns(count_);
    for (int word = 0; word < lanes_; ++word)
      columns[word % block * count_ / block].push_back(Column(word));
    std::vector<Expr> vectors(count_);
    for (int i = 0; i < count_; ++i) {
      vectors[i] = reinterpret(type.with_lanes(lanes_),
                               Shuffle::make_concat(columns[i]));
    }
    Lets lets;
    for (int level = 1; level < block; level *= 2) {
      for (Expr& vector : vectors) vector = lets.Bind(vector);
      vectors = Zipped(vectors);
    }
    std::vector<Stmt> stores(count_);
    for (int row = 0; row < count_; ++row)
      stores[row] = Store(vectors[row], row);
    return lets.Around(Internal::Block::make(stores));
  }

  // What `word` of a step takes from the stack, as one or two integers. An
  // address can scale a position by no more than 8.
  Expr Column(int word) const {
    const int bits = count_ * store_->value.type().bits();
    const int integers = std::max(bits / 64, 1);
    const Expr value =
        FromPairs(At(word, 0, store_->value), positions_, word, integers);
    const auto* const top = value.as<Internal::Load>();
    return Load(UInt(bits / integers), top->name,
                Internal::simplify(top->index / count_), integers);
  }

  // `x` at a word of a step.
  Expr At(int word, int row, const Expr& x) const {
    return Internal::simplify(Internal::substitute(
        {{columns_->name, Internal::Variable::make(Int(32), kFirst) + word},
         {rows_->name, rows_->min + row}},
        x));
  }

  static Expr Load(Type type, const std::string& buffer, const Expr& first,
                   int lanes) {
    return Internal::Load::make(type.with_lanes(lanes), buffer,
                                RunOf(first, lanes), {}, {},
                                Internal::const_true(lanes), {});
  }

  Stmt Store(const Expr& vector, int row) const {
    const int lanes = vector.type().lanes();
    return Internal::Store::make(
        store_->name, vector, RunOf(At(0, row, store_->index), lanes),
        store_->param, Internal::const_true(lanes), {});
  }

  int vector_bytes_;
  std::string positions_;

  const Internal::For* columns_ = nullptr;
  const Internal::For* rows_ = nullptr;
  const Internal::Store* store_ = nullptr;
  // How many rows there are, and words in a vector.
  int count_ = 0;
  int lanes_ = 0;
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_STACK_ROWS_H_
