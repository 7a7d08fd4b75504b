#include "axial/runtime/select/logits.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include "axial/generators/select/logit_pass.h"
#include "axial/ops/builtins.h"
#include "axial/runtime/copy/convert.h"
#include "axial/runtime/copy/copy.h"
#include "axial/runtime/kernel.h"
#include "axial/runtime/select/keys.h"
#include "axial/runtime/select/search.h"
#include "axial/runtime/select/sort.h"

namespace axial::internal {
namespace {

using SingleKeys = FloatKeys<int32_t, DType::kFloat32>;
using DoubleKeys = FloatKeys<int64_t, DType::kFloat64>;

// A worker's list.
struct Found {
  Candidate* first;
  int64_t count;
};

Block RowOf(const void* data, DType dtype, int64_t count) {
  return {const_cast<void*>(data), dtype, {count, 1, 1, 1}};
}

// The float of the width of `Bits` whose key this is.
template <typename Bits>
Bits BitsOfKey(int64_t key) {
  const uint64_t sign = key >> 63;
  return static_cast<Bits>(((key ^ sign) - sign) |
                           (sign & std::numeric_limits<Bits>::min()));
}

template <typename Bits>
void StoreLogits(const Candidate* list, int64_t count, void* logits) {
  for (int64_t i = 0; i < count; ++i)
    static_cast<Bits*>(logits)[i] = BitsOfKey<Bits>(list[i].key);
}

Tally Joined(const HalvedTally& halves) {
  return {halves.count, (static_cast<Mass>(halves.upper) << kHalfMassBits) +
                            static_cast<Mass>(halves.lower)};
}

void Run(LogitPass pass, const Block& logits, const Block& result,
         const LogitPassArguments& arguments) {
  Call(LogitPassKernel(pass, logits.dtype, logits.dtype), logits, result,
       arguments);
}

template <typename Numbers>
Numbers Total(LogitPass pass, const Block& logits,
              const LogitPassArguments& arguments) {
  Numbers numbers;
  Run(pass, logits, RowOf(&numbers, DType::kInt64, sizeof(numbers) / 8),
      arguments);
  return numbers;
}

}  // namespace

void Logits::SortList(int64_t count) const {
  SortFirst(list(), count, count, plan_.selection, workers_.workspace());
}

int64_t Logits::highest() const {
  return (dtype_ == DType::kFloat32 ? SingleKeys::kInfinity
                                    : DoubleKeys::kInfinity) -
         1;
}

double Logits::ValueOf(int64_t key) const {
  const auto single = BitsOfKey<int32_t>(key);
  const auto twice = BitsOfKey<int64_t>(key);
  return dtype_ == DType::kFloat32 ? Load<float>(&single)
                                   : Load<double>(&twice);
}

int64_t Logits::KeyFrom(double value) const {
  const double most = ValueOf(highest());
  value = value > -most ? std::min(value, most) : -most;
  if (dtype_ == DType::kFloat64) return KeyAt(&value, 0);
  const auto nearest = static_cast<float>(value);
  return SingleKeys::Of(Load<int32_t>(&nearest)) + (nearest < value);
}

int64_t Logits::KeyAt(const void* logits, int64_t i) const {
  const char* const bytes = static_cast<const char*>(logits);
  return dtype_ == DType::kFloat32
             ? SingleKeys::Of(Load<int32_t>(bytes + 4 * i))
             : DoubleKeys::Of(Load<int64_t>(bytes + 8 * i));
}

Block Logits::Slice(int64_t first, int64_t count) const {
  return {data_ + first * plan_.stride,
          plan_.logits,
          {count, 1, 1, 1},
          {plan_.stride, 0, 0, 0}};
}

// Calls `visit(piece, first)` until it returns false, for dense pieces of whole
// vectors. The last is padded with -infinity, which is in no window.
template <typename Visit>
void Logits::ForEachPiece(int64_t begin, int64_t end, int64_t most,
                          char* workspace, const Visit& visit) const {
  const bool direct = !plan_.staged && plan_.logits == dtype_;
  const int size = SizeOf(dtype_);
  if (!direct) most = kMostWeighed;
  for (int64_t first = begin; first < end; first += most) {
    const int64_t count = std::min(most, end - first);
    const char* logits = data_ + first * size;
    if (!direct) {
      logits = plan_.staging.In(workspace);
      Convert(Slice(first, count), RowOf(logits, dtype_, count));
    }
    const int64_t whole = RoundDown(count, kMassLanes);
    if (whole > 0 && !visit(RowOf(logits, dtype_, whole), first)) return;
    if (whole == count) continue;
    union {
      float singles[kMassLanes];
      double doubles[kMassLanes];
    } last;
    if (size == 4) {
      std::fill_n(last.singles, kMassLanes,
                  -std::numeric_limits<float>::infinity());
    } else {
      std::fill_n(last.doubles, kMassLanes,
                  -std::numeric_limits<double>::infinity());
    }
    std::memcpy(&last, logits + whole * size, (count - whole) * size);
    visit(RowOf(&last, dtype_, kMassLanes), first + whole);
  }
}

// Calls `visit(marks, logits, first)` until it returns false, for each word of
// marks that is not 0.
template <typename Visit>
void Logits::ForEachWord(Window window, int64_t begin, int64_t end,
                         char* workspace, const Visit& visit) const {
  uint64_t* const marks = plan_.selection.marks.In(workspace);
  const int lanes = kVectorBytes / SizeOf(dtype_);
  LogitPassArguments arguments;
  arguments.low = window.low;
  arguments.high = window.high;
  ForEachPiece(
      begin, end, kMostMarks, workspace,
      [&](const Block& piece, int64_t first) {
        const int64_t count = piece.extents[0],
                      words = CeilDiv(count, kWordMarks);
        marks[words - 1] = 0;
        Run(LogitPass::kMarkBetween, piece,
            RowOf(marks, IntegerType(lanes / 8, false), count / lanes),
            arguments);
        const MarkedWords marked(marks, words);
        return std::all_of(marked.begin(), marked.end(), [&](int64_t word) {
          const int64_t start = word * kWordMarks;
          return visit(marks[word], piece.data + start * piece.size,
                       first + start);
        });
      });
}

// Each worker finds something in its span, and the results are joined in order.
template <typename Findings, typename Find, typename Join>
Findings Logits::InSpans(const Find& find, const Join& join) const {
  static_assert(sizeof(Findings) <= kFindingsBytes);
  const int count = workers_.count();
  if (count == 1) return find(0, length(), workers_.workspace());
  workers_.Each([&](int worker) {
    char* const workspace = workers_.workspace(worker);
    const Findings found =
        find(ShareStart(length(), count, worker),
             ShareStart(length(), count, worker + 1), workspace);
    std::memcpy(plan_.findings.In(workspace), &found, sizeof(found));
  });
  auto all = Load<Findings>(plan_.findings.In(workers_.workspace()));
  for (int worker = 1; worker < count; ++worker)
    join(all, Load<Findings>(plan_.findings.In(workers_.workspace(worker))));
  return all;
}

void Logits::Shortlist(int64_t k) const {
  const auto search = [&](int64_t begin, int64_t end, char* workspace) {
    Candidate* const first_k = plan_.list.In(workspace);
    Search search(Keying(plan_.logits, /*largest=*/true), k, first_k,
                  plan_.selection, workspace);
    const int64_t most = plan_.staged ? kMostWeighed : length();
    for (int64_t first = begin; first < end; first += most) {
      const int64_t count = std::min(most, end - first);
      const Block slice = Slice(first, count);
      char* const dense =
          plan_.staged ? plan_.staging.In(workspace) : slice.data;
      if (plan_.staged) Copy(slice, RowOf(dense, slice.dtype, count));
      search.Offer(dense, count, first);
    }
    return Found{first_k, search.Finish()};
  };
  InSpans<Found>(search, [&](Found& all, const Found& later) {
    all.count = MergeFirst(all.first, all.count, later.first, later.count, k);
  });
  if (plan_.logits == dtype_) return;
  // Halves were searched as they are, and their keys must now be widened.
  char* const halves = plan_.list_logits.In(workers_.workspace());
  float* const singles = plan_.list_masses.In(workers_.workspace());
  StoreLogits<int16_t>(list(), k, halves);
  Convert(RowOf(halves, plan_.logits, k), RowOf(singles, dtype_, k));
  for (int64_t i = 0; i < k; ++i) list()[i].key = KeyAt(singles, i);
}

int64_t Logits::FindTop() const {
  const auto find = [&](int64_t begin, int64_t end, char* workspace) {
    int64_t top = INT64_MIN;
    ForEachPiece(begin, end, kLongestStretch, workspace,
                 [&](const Block& piece, int64_t) {
                   top = std::max(
                       top, GreatestFloatKey(
                                piece, plan_.selection.maxima.In(workspace)));
                   return true;
                 });
    return top;
  };
  return InSpans<int64_t>(
      find, [](int64_t& top, int64_t other) { top = std::max(top, other); });
}

void Logits::SetScale(int64_t top, double temperature) {
  constexpr double kLog2E = 0x1.71547652b82fep0;
  scale_.top = ValueOf(top);
  scale_.rate = std::min(2 * kLog2E / temperature, ValueOf(highest()));
  floor_ = std::max(KeyFrom(scale_.top - 64 * temperature) - 1, -highest());
}

void Logits::WeighList(int64_t count) const {
  char* const logits = plan_.list_logits.In(workers_.workspace());
  const int64_t padded = RoundUp(count, kMassLanes);
  const int size = SizeOf(dtype_);
  std::memset(logits + (padded - kMassLanes) * size, 0,
              size_t{kMassLanes} * size);
  (size == 4 ? StoreLogits<int32_t> : StoreLogits<int64_t>)(list(), count,
                                                            logits);
  Run(LogitPass::kMasses, RowOf(logits, dtype_, padded),
      RowOf(plan_.list_masses.In(workers_.workspace()), DType::kFloat32,
            padded),
      scale_);
}

Survey Logits::TakeSurvey(const Pivots& pivots, Window window) const {
  LogitPassArguments arguments = scale_;
  arguments.low = window.low;
  arguments.high = window.high;
  for (int i = 0; i < kSurveyPivots; ++i) arguments.pivots[i] = pivots[i];
  const auto join = [](Survey& all, const Survey& part) {
    for (int i = 0; i < kSurveyPivots; ++i) all.reaching[i] += part.reaching[i];
    all.window = {std::min(all.window.low, part.window.low),
                  std::max(all.window.high, part.window.high)};
  };
  const auto find = [&](int64_t begin, int64_t end, char* workspace) {
    Survey all = {{}, {window.high, window.low}};
    ForEachPiece(
        begin, end, kMostWeighed, workspace, [&](const Block& piece, int64_t) {
          const auto halved =
              Total<HalvedSurvey>(LogitPass::kSurvey, piece, arguments);
          Survey part = {{}, {halved.least, halved.greatest}};
          std::transform(halved.reaching, halved.reaching + kSurveyPivots,
                         part.reaching, Joined);
          join(all, part);
          return true;
        });
    return all;
  };
  return InSpans<Survey>(find, join);
}

Tally Logits::Weigh(int64_t begin, int64_t end, int64_t pivot,
                    char* workspace) const {
  const LogitPass pass =
      pivot == kEverything ? LogitPass::kTotal : LogitPass::kTally;
  LogitPassArguments arguments = scale_;
  arguments.pivots[0] = pivot;
  Tally tally;
  ForEachPiece(begin, end, kMostWeighed, workspace,
               [&](const Block& piece, int64_t) {
                 tally += Joined(Total<HalvedTally>(pass, piece, arguments));
                 return true;
               });
  return tally;
}

Tally Logits::WeighRow(int64_t pivot) const {
  return InSpans<Tally>(
      [&](int64_t begin, int64_t end, char* workspace) {
        return Weigh(begin, end, pivot, workspace);
      },
      [](Tally& all, const Tally& part) { all += part; });
}

int64_t Logits::ListWindow(Window window) const {
  const auto find = [&](int64_t begin, int64_t end, char* workspace) {
    Candidate* const start = plan_.list.In(workspace);
    Candidate* const full = start + list_capacity();
    Candidate* next = start;
    ForEachWord(window, begin, end, workspace,
                [&](uint64_t marks, const char* logits, int64_t first) {
                  for (; marks != 0 && next != full; marks &= marks - 1) {
                    const int at = TrailingZeros(marks);
                    *next++ = {KeyAt(logits, at), first + at};
                  }
                  return next != full;
                });
    return Found{start, next - start};
  };
  const auto append = [&](Found& all, const Found& later) {
    const int64_t count = std::min(later.count, list_capacity() - all.count);
    std::copy_n(later.first, count, all.first + all.count);
    all.count += count;
  };
  return InSpans<Found>(find, append).count;
}

void Logits::ListRange(int64_t begin, int64_t end) const {
  ForEachPiece(
      begin, end, kMostWeighed, workers_.workspace(),
      [&](const Block& piece, int64_t first) {
        for (int64_t i = 0; i < std::min(piece.extents[0], end - first); ++i)
          list()[first + i - begin] = {KeyAt(piece.data, i), first + i};
        return true;
      });
}

List<Candidate> Logits::TakePilot() const {
  char* const logits = plan_.list_logits.In(workers_.workspace());
  const int64_t step = CeilDiv(length(), plan_.pilot.count) | 1;
  const int64_t count = length() / step;
  Convert(Slice(step / 2, 1).With(0, count, step * plan_.stride),
          RowOf(logits, dtype_, count));
  for (int64_t i = 0; i < count; ++i) list()[i] = {KeyAt(logits, i), 0};
  SortList(count);
  WeighList(count);
  Candidate* const pilot = plan_.pilot.In(workers_.workspace());
  for (int64_t i = 0; i < count; ++i)
    pilot[i] = {list()[i].key, static_cast<int64_t>(MassAt(i).low())};
  return {pilot, count};
}

int64_t Logits::FindTie(int64_t key, int64_t n) const {
  int64_t index = length() - 1;
  ForEachWord({key, key}, 0, length(), workers_.workspace(),
              [&](uint64_t marks, const char*, int64_t first) {
                const int count = CountOnes(marks);
                if (n > 0 && n <= count) {
                  for (int i = 1; i < n; ++i) marks &= marks - 1;
                  index = first + TrailingZeros(marks);
                }
                n -= count;
                return n > 0;
              });
  return index;
}

}  // namespace axial::internal
