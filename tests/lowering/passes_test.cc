// Each pass on a small pipeline: it makes its change, the values stay, and it
// reports a pipeline in which it finds nothing.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <sstream>
#include <stdexcept>
#include <string>

#include "axial/schedules/lowering/add_on_multipliers.h"
#include "axial/schedules/lowering/blend_channels.h"
#include "axial/schedules/lowering/choose_minima.h"
#include "axial/schedules/lowering/copy_runs.h"
#include "axial/schedules/lowering/gather_words.h"
#include "axial/schedules/lowering/halves.h"
#include "axial/schedules/lowering/intrinsics.h"
#include "axial/schedules/lowering/keep.h"
#include "axial/schedules/lowering/keep_in_registers.h"
#include "axial/schedules/lowering/load_first.h"
#include "axial/schedules/lowering/mask_lanes.h"
#include "axial/schedules/lowering/multiply_add.h"
#include "axial/schedules/lowering/pack_bits.h"
#include "axial/schedules/lowering/place_in.h"
#include "axial/schedules/lowering/prefetch.h"
#include "axial/schedules/lowering/prefetch_rows.h"
#include "axial/schedules/lowering/prefetch_runs.h"
#include "axial/schedules/lowering/stack_rows.h"
#include "axial/schedules/lowering/tile_shuffles.h"
#include "axial/schedules/lowering/unmask.h"
#include "axial/schedules/lowering/unswitch.h"
#include "axial/schedules/lowering/zip_channels.h"

namespace axial::schedules {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

constexpr auto& kBaseline = internal::FactsOf(internal::Isa::kBaseline);
constexpr auto& kNeon = internal::FactsOf(internal::Isa::kNeon);

template <typename Ir>
std::string Text(const Ir& ir) {
  std::ostringstream text;
  text << ir;
  return text.str();
}

class PassTest : public testing::Test {
 protected:
  PassTest() {
    values_.for_each_element(
        [&](int i, int j) { values_(i, j) = static_cast<float>(i + 100 * j); });
    input_.set(values_);
    input_.dim(0).set_min(0).dim(1).set_min(0);
  }

  // Runs `result_` under the pass, and returns the statements that it left.
  std::string Run(Pass& pass, Target::Feature extra = Target::StrictFloat) {
    EXPECT_THROW(pass.CheckActed(), std::runtime_error);
    Spy spy;
    result_.add_custom_lowering_pass(&pass, nullptr);
    result_.add_custom_lowering_pass(&spy, nullptr);
    output_.fill(-1.0F);
    result_.realize(output_, get_host_target()
                                 .with_feature(Target::StrictFloat)
                                 .with_feature(extra)
                                 .with_feature(Target::NoAsserts)
                                 .with_feature(Target::NoBoundsQuery));
    EXPECT_NO_THROW(pass.CheckActed()) << spy.text;
    return spy.text;
  }

  struct Spy : Internal::IRMutator {
    using IRMutator::mutate;
    Internal::Stmt mutate(const Internal::Stmt& whole) override {
      text = Text(whole);
      return whole;
    }
    std::string text;
  };

  Var x_{"x"}, y_{"y"};
  ImageParam input_{Float(32), 2, "input"};
  Func result_{"result"};
  Buffer<float> values_{64, 64}, output_{32, 16};
};

TEST_F(PassTest, AnIdlePassIsAnErrorThatNamesIt) {
  result_(x_, y_) = input_(x_, y_);
  MaskLanes pass(3);
  result_.vectorize(x_, 8).add_custom_lowering_pass(&pass, nullptr);
  result_.compile_to_module({input_});
  EXPECT_THAT([&] { pass.CheckActed(); },
              testing::ThrowsMessage<std::runtime_error>(
                  "MaskLanes found nothing to act on"));
}

TEST_F(PassTest, LowerIntrinsicsPicksLanes) {
  const Expr x = input_(x_, y_);
  result_(x_, y_) =
      PickLanes(x, FloatOr(x, NegativeZero(Float(32))), {3, 2, 5, 0});
  result_.vectorize(x_, 4);
  LowerIntrinsics pass(kBaseline);
  EXPECT_THAT(Run(pass), Not(HasSubstr("axial_")));
  EXPECT_EQ(output_(4, 0), 7);
  EXPECT_EQ(output_(6, 0), -5);
}

TEST_F(PassTest, LowerIntrinsicsPicksAcrossTheHalvesOfARegister) {
  const Expr x = input_(x_, y_);
  const Expr pairs = PickLanes(x, -x, {8, 0, 10, 2, 12, 4, 14, 6});
  result_(x_, y_) = PickLanes(pairs, x, {8, 9, 10, 11, 3, 2, 1, 0});
  result_.vectorize(x_, 8);
  LowerIntrinsics pass(internal::FactsOf(internal::Isa::kAvx2));
  EXPECT_THAT(Run(pass), HasSubstr("float64x4"));
  const float expected[] = {8, 9, 10, 11, 10, -10, 8, -8};
  for (int i = 0; i < 8; ++i) EXPECT_EQ(output_(8 + i, 0), expected[i]);
}

TEST_F(PassTest, LowerHalvesRoundsToEvenWithoutHardware) {
  result_(x_, y_) = Decode(Encode(input_(x_, y_) + 2048, Float(16)), Float(16));
  result_.vectorize(x_, 8);
  LowerHalves pass(kBaseline);
  EXPECT_THAT(Run(pass), Not(HasSubstr("float16")));
  EXPECT_EQ(output_(1, 0), 2048);
  EXPECT_EQ(output_(3, 0), 2052);
}

class MultiplyAddTest : public PassTest,
                        public testing::WithParamInterface<internal::Isa> {};
INSTANTIATE_TEST_SUITE_P(WithoutHardware, MultiplyAddTest,
                         testing::Values(internal::Isa::kBaseline,
                                         internal::Isa::kSimd128));

TEST_P(MultiplyAddTest, RoundsOnce) {
  // The product is a hair under half a unit of the addend, which is odd. A sum
  // in float64 loses the hair, and then rounds to even.
  values_(0, 0) = 1 + 0x1p-23F;
  values_(0, 1) = 0x1p-24F - 0x1p-47F;
  values_(0, 2) = 1 + 0x1p-23F;
  result_(x_, y_) =
      MultiplyAdd(input_(x_, y_), input_(x_, y_ + 1), input_(x_, y_ + 2));
  result_.vectorize(x_, 4);
  LowerMultiplyAdd pass(internal::FactsOf(GetParam()));
  EXPECT_THAT(Run(pass), Not(HasSubstr("fma")));
  EXPECT_EQ(output_(0, 0), 1 + 0x1p-23F);
  output_.for_each_element([&](int i, int j) {
    EXPECT_EQ(output_(i, j),
              std::fma(values_(i, j), values_(i, j + 1), values_(i, j + 2)));
  });
}

TEST_F(PassTest, ChooseMinimaKeepsOneSide) {
  const Expr either = EitherMinimum(x_, y_);
  ChooseMinima anywhere(kBaseline), exact(kNeon);
  anywhere.mutate(x_ + y_);
  EXPECT_THROW(anywhere.CheckActed(), std::runtime_error);
  EXPECT_EQ(Text(anywhere.mutate(either)), x_.name());
  EXPECT_EQ(Text(exact.mutate(either)), y_.name());
  EXPECT_NO_THROW(exact.CheckActed());
}

TEST_F(PassTest, AddOnMultipliersFusesWholeVectors) {
  result_(x_, y_) = input_(x_, y_) + input_(x_, y_ + 1);
  result_.vectorize(x_, 16);
  AddOnMultipliers pass;
  EXPECT_THAT(Run(pass), HasSubstr("llvm.fma"));
  EXPECT_EQ(output_(17, 2), 534);
}

TEST_F(PassTest, KeepInRegistersLoadsWholeRegisters) {
  Func twice("twice");
  twice(x_, y_) = input_(x_, y_) * 2;
  result_(x_, y_) = twice(x_ + 2, y_) - twice(x_, y_) + twice(x_ + 6, y_);
  result_.bound(x_, 0, 32).vectorize(x_, 2).unroll(x_);
  twice.compute_at(result_, y_).align_bounds(x_, 4).vectorize(x_, 4).unroll(x_);
  KeepInRegisters pass(kBaseline);
  EXPECT_THAT(Run(pass),
              Not(ContainsRegex(R"(twice[$0-9]*\[ramp\([0-9]+, 1, 2\))")));
  EXPECT_EQ(output_(31, 1), 278);
}

TEST_F(PassTest, LoadFirstPutsLoadsAheadOfStores) {
  const Var group(kLoadsFirst), row("row");
  result_(x_, y_) = input_(x_, y_);
  result_.bound(x_, 0, 32).vectorize(x_).split(y_, y_, row, 2).unroll(row);
  result_.rename(y_, group).never_partition_all();
  LoadFirst pass("input", 2);
  const std::string text = Run(pass);
  EXPECT_LT(text.rfind("input[ramp"), text.find(result_.name() + "[ramp"));
  EXPECT_EQ(output_(5, 15), 1505);
}

TEST_F(PassTest, MaskLanesLeavesTheOthersAlone) {
  result_(x_, y_) = input_(x_, y_);
  result_.bound(x_, 0, 32).vectorize(x_, 16).rename(y_, Var(kMasked));
  result_.never_partition_all().output_buffer().dim(1).set_min(0);
  MaskLanes pass(3);
  Run(pass);
  EXPECT_EQ(output_(2, 1), 102);
  EXPECT_EQ(output_(3, 1), -1);
}

TEST_F(PassTest, UnmaskWritesThePaddingToo) {
  result_(x_, y_) = input_(x_, y_);
  result_.bound(x_, 0, 32).vectorize(x_, 16).rename(y_, Var(kMasked));
  result_.never_partition_all().output_buffer().dim(1).set_min(0);
  MaskLanes masks(3);
  result_.add_custom_lowering_pass(&masks, nullptr);
  Unmask pass({input_.name(), result_.name()});
  EXPECT_THAT(Run(pass), Not(HasSubstr("predicate")));
  EXPECT_EQ(output_(3, 1), 103);
}

TEST_F(PassTest, PackBitsTakesTheConditionWhole) {
  const RDom lane(0, 8);
  Func word;
  word(x_, y_) +=
      select(input_(x_ + lane, y_) > 4.5F,
             cast<uint8_t>(1) << cast<uint8_t>(lane), cast<uint8_t>(0));
  word.compute_at(result_, x_).update().atomic().vectorize(lane);
  result_(x_, y_) = cast<float>(word(x_, y_));
  PackBits pass;
  EXPECT_THAT(Run(pass), Not(HasSubstr("vector_reduce")));
  EXPECT_EQ(output_(0, 0), 0b11100000);
  EXPECT_EQ(output_(3, 0), 0b11111100);
}

TEST_F(PassTest, PrefetchAsksForEachLineOnce) {
  result_(x_, y_) = input_(x_, y_);
  result_.bound(x_, 0, 32).vectorize(x_, 8).unroll(x_);
  Prefetch pass("input", Expr(int64_t{512}));
  // It compares 64-bit indices, as the kernels have.
  const std::string text = Run(pass, Target::LargeBuffers);
  int count = 0;
  for (size_t at = 0;
       (at = text.find("llvm.prefetch", at + 1)) != std::string::npos;)
    ++count;
  EXPECT_EQ(count, 2) << text;
  EXPECT_EQ(output_(31, 15), 1531);
}

TEST_F(PassTest, PrefetchCanTestItsDistanceBeforeTheLoop) {
  const Param<int64_t> ahead("ahead", 512);
  result_(x_, y_) = input_(x_, y_) + cast<float>(ahead);
  result_.bound(x_, 0, 32).vectorize(x_, 8).unroll(x_);
  Prefetch::Options options;
  options.test = Prefetch::Test::kBeforeLoop;
  Prefetch pass("input", ahead, options);
  EXPECT_THAT(Run(pass, Target::LargeBuffers),
              ContainsRegex("ahead[$0-9]* != [^\n]*\\{[ \n]*for "));
  EXPECT_EQ(output_(31, 15), 2043);
}

TEST_F(PassTest, PrefetchRunsAsksForALaterRun) {
  result_(x_, y_) = input_(x_, (y_ * 5) % 16);
  result_.split(x_, Var(kLinesOfRun), x_, 16, TailStrategy::ShiftInwards)
      .vectorize(x_)
      .never_partition_all();
  PrefetchRuns pass;
  EXPECT_THAT(Run(pass, Target::LargeBuffers), HasSubstr("llvm.prefetch"));
  EXPECT_EQ(output_(31, 15), 1131);
}

TEST_F(PassTest, PrefetchRowsAsksForALaterRow) {
  result_(x_, y_) = input_(x_, y_);
  result_.output_buffer().dim(1).set_min(0);
  result_.rename(y_, Var(kPrefetchedRow));
  PrefetchRows pass("input", Expr(int64_t{256}), 100);
  EXPECT_THAT(Run(pass), HasSubstr("llvm.prefetch"));
  EXPECT_EQ(output_(31, 15), 1531);
}

TEST_F(PassTest, StackRowsLoadsWholeColumns) {
  Buffer<int32_t> places(32);
  places.for_each_element([&](int i) { places(i) = i * 7 % 61; });
  ImageParam positions(Int(32), 1, "positions");
  positions.set(places);
  Func stack("stack");
  stack(y_, x_) = input_(x_, y_);
  result_(x_, y_) = stack(y_, unsafe_promise_clamped(positions(x_), 0, 60));
  output_ = Buffer<float>(32, 4);
  result_.output_buffer().dim(0).set_min(0).dim(1).set_bounds(0, 4);
  result_.reorder(y_, x_).rename(x_, Var(kGatheredColumn));
  stack.compute_root().rename(x_, Var(kStagedColumn));
  StackRows pass(32, "positions");
  EXPECT_THAT(Run(pass), ContainsRegex(R"(stack\[ramp\(.*, 2\))"));
  output_.for_each_element(
      [&](int i, int j) { EXPECT_EQ(output_(i, j), values_(places(i), j)); });
}

TEST_F(PassTest, GatherWordsLoadsPairsAndStoresVectors) {
  Buffer<int32_t> places(32);
  places.for_each_element([&](int i) { places(i) = i * 7 % 32; });
  ImageParam positions(Int(32), 1, "positions");
  positions.set(places);
  result_(x_, y_) = input_(unsafe_promise_clamped(positions(x_), 0, 31), y_);
  result_.output_buffer().dim(0).set_min(0);
  result_.rename(x_, Var(kGatheredWord));
  GatherWords pass(8, "positions");
  const std::string text = Run(pass);
  EXPECT_THAT(text, ContainsRegex(R"(positions\[ramp\(.*, 2\))"));
  EXPECT_THAT(text, HasSubstr("concat_vectors"));
  for (int i = 0; i < 32; ++i) EXPECT_EQ(output_(i, 15), 1500 + places(i));
}

TEST_F(PassTest, BlendChannelsSwapsTheChannelsOfPixels) {
  constexpr int kPixels = 32;
  Buffer<uint8_t> pixels(3, kPixels), swapped(3, kPixels);
  pixels.for_each_element([&](int i, int j) { pixels(i, j) = i + 3 * j; });
  Func planes("planes"), swap("swap");
  planes(y_, x_) = pixels(x_, y_);
  swap(x_, y_) = planes(y_, 2 - x_);
  planes.compute_root().bound(x_, 0, 3).unroll(x_).vectorize(y_, kPixels);
  swap.output_buffer().dim(1).set_stride(3).set_bounds(0, kPixels);
  swap.bound(x_, 0, 3).unroll(x_).vectorize(y_, kPixels);
  BlendChannels pass;
  EXPECT_THROW(pass.CheckActed(), std::runtime_error);
  Spy spy;
  swap.add_custom_lowering_pass(&pass, nullptr);
  swap.add_custom_lowering_pass(&spy, nullptr);
  swap.realize(swapped);
  EXPECT_THAT(spy.text,
              Not(ContainsRegex(R"(interleave_vectors|\], [012], 3, )")));
  EXPECT_NO_THROW(pass.CheckActed());
  swapped.for_each_element(
      [&](int i, int j) { EXPECT_EQ(swapped(i, j), 2 - i + 3 * j); });
}

TEST_F(PassTest, CopyRunsMovesVectorsAtEveryLength) {
  Buffer<uint8_t> bytes(200);
  bytes.for_each_element([&](int i) { bytes(i) = i + 1; });
  ImageParam input(UInt(8), 1);
  input.set(bytes);
  Func copy("copy");
  copy(x_) = input(x_);
  copy.output_buffer().dim(0).set_min(0);
  copy.rename(x_, Var(kCopiedRun));
  CopyRuns pass(Expr(int64_t{64}), Expr(int64_t{64}));
  EXPECT_THROW(pass.CheckActed(), std::runtime_error);
  Spy spy;
  copy.add_custom_lowering_pass(&pass, nullptr);
  copy.add_custom_lowering_pass(&spy, nullptr);
  for (int length = 1; length < 199; ++length) {
    Buffer<uint8_t> output(200);
    output.fill(0);
    Buffer<uint8_t> run(output.data() + 1, length);
    copy.realize(run);
    for (int i = 0; i < 200; ++i)
      ASSERT_EQ(output(i), i <= length ? i : 0) << length;
  }
  EXPECT_NO_THROW(pass.CheckActed());
  EXPECT_THAT(spy.text, ContainsRegex(R"(ramp\(.*, 32\))"));
}

TEST_F(PassTest, LowerKeepWritesWhatIsSummed) {
  ImageParam kept(Float(32), 2, "kept");
  Buffer<float> doubles(64, 64);
  kept.set(doubles);
  result_(x_, y_) = Keep(input_(x_, y_) * 2, kept(x_, y_)) + 1;
  result_.vectorize(x_, 8);
  LowerKeep pass;
  EXPECT_THAT(Run(pass), Not(HasSubstr("axial_")));
  EXPECT_EQ(output_(9, 1), 219);
  EXPECT_EQ(doubles(9, 1), 218);
}

TEST_F(PassTest, PlaceInUsesTheCallersMemory) {
  alignas(64) float room[32] = {};
  Func twice("twice");
  twice(x_, y_) = input_(x_, y_) * 2;
  result_(x_, y_) = twice(x_, y_) + 1;
  twice.compute_at(result_, y_);
  PlaceIn pass(twice.name(),
               Expr(static_cast<uint64_t>(reinterpret_cast<uintptr_t>(room))));
  EXPECT_THAT(Run(pass), Not(HasSubstr("allocate")));
  EXPECT_EQ(output_(9, 15), 3019);
  EXPECT_EQ(room[9], 3018);
}

TEST_F(PassTest, UnswitchTestsOutsideTheLoop) {
  Param<bool> flag("flag", true);
  result_(x_, y_) = Branch(flag, input_(x_, y_), input_(y_, x_));
  Unswitch pass(result_.name(), flag);
  EXPECT_THAT(Run(pass), ContainsRegex("flag[) ]*\\{[ \n]*for "));
  EXPECT_EQ(output_(9, 1), 109);
}

TEST_F(PassTest, LowerTilesTransposesInRegisters) {
  const Var row(kTileRow), column(kTileColumn);
  // The pass takes an input that is dense in dimension 1.
  input_.dim(0).set_stride(Expr()).dim(1).set_stride(1);
  input_.set(Buffer<float>(values_.transposed(0, 1)));
  result_(x_, y_) = input_(x_, y_);
  result_.tile(x_, y_, row, column, 8, 4).never_partition_all();
  LowerTiles pass(kBaseline, Expr(int64_t{0}), Expr(int64_t{0}));
  EXPECT_THAT(Run(pass), Not(ContainsRegex("for \\([^,]*tile_row")));
  output_.for_each_element(
      [&](int i, int j) { EXPECT_EQ(output_(i, j), values_(j, i)); });
}

TEST_F(PassTest, ZipChannelsInterleavesFourRows) {
  result_(x_, y_) = input_(y_, x_);
  output_ = Buffer<float>(4, 16);
  result_.output_buffer().dim(0).set_bounds(0, 4).dim(1).set_stride(4);
  result_.unroll(x_).vectorize(y_, 8);
  ZipChannels pass;
  EXPECT_THAT(Run(pass), Not(HasSubstr("interleave_vectors")));
  output_.for_each_element(
      [&](int i, int j) { EXPECT_EQ(output_(i, j), values_(j, i)); });
}

}  // namespace
}  // namespace axial::schedules
