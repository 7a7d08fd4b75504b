// The paths that only special shapes and strides take, which random shapes
// seldom or never reach.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "axial/tests/support/cases.h"
#include "axial/tests/support/expect.h"

namespace axial::test {
namespace {

// Calls `body` for the usual signatures of the ops that `wanted` accepts.
void ForEachSignature(
    int stream, const std::function<bool(Op)>& wanted,
    const std::function<void(const Signature&, Cases&)>& body) {
  for (const uint64_t seed : Seeds()) {
    for (const DType dtype : EveryDType()) {
      for (const Signature& signature : SignaturesFor(dtype)) {
        if (!wanted(signature.op)) continue;
        Cases cases(signature, seed, stream);
        body(signature, cases);
      }
    }
  }
}

bool HasLines(Op op) { return !IsMove(op); }
bool Folds(Op op) { return IsReduction(op) || IsArg(op); }

Trial WithStrides(Trial trial, const Dims& strides) {
  trial.input_layout.strides = strides;
  ShareValues(trial);
  return trial;
}

TEST(PathsTest, PackedLines) {
  const auto has_kernel = [](Op op) {
    return op == Op::kCumSum || op == Op::kSum || op == Op::kSumSquare ||
           op == Op::kMax || IsArg(op);
  };
  ForEachSignature(0, has_kernel, [](const Signature& signature, Cases& cases) {
    if (BytesOf(signature.input) < 4) return;
    for (int64_t length = 2; length <= 9; ++length) {
      for (const int64_t lines : {8, 9, 16, 17, 47}) {
        Trial trial = cases.Make({{lines, length}, Dims{1}});
        trial.call.exclusive = trial.call.reverse = trial.call.last = false;
        Verify(trial);
        // Two batches, with a gap between them.
        Verify(WithStrides(cases.Make({{2, lines, length}, Dims{2}}),
                           {lines * length + 1, length, 1}));
      }
    }
  });
}

// Each runs over into the next where it may, and is staged where it may not.
TEST(PathsTest, ShortRowsOfAScan) {
  const auto has_kernel = [](Op op) {
    return op == Op::kCumSum || op == Op::kCumMax;
  };
  ForEachSignature(6, has_kernel, [](const Signature& signature, Cases& cases) {
    for (const int64_t length : {9, 16, 17, 33, 48, 49, 127, 255, 257}) {
      for (const int64_t rows : {int64_t{1}, int64_t{2}, 2500 / length}) {
        Trial trial = cases.Make({{rows, length}, Dims{1}});
        Verify(trial);
        trial.in_place = signature.input == signature.output;
        Verify(trial);
      }
      Verify(WithStrides(cases.Make({{2, 3, length}, Dims{2}}),
                         {3 * length + 1, length, 1}));
    }
  });
}

// More rows than the staging holds one element of, in one tile without state.
TEST(PathsTest, ManyShortRowsThatShiftInPlace) {
  for (const DType dtype : {DType::kInt8, DType::kFloat32, DType::kFloat64}) {
    Cases cases({Op::kCumSum, dtype, dtype}, Seed());
    Trial trial = cases.Make({{15000, 9}, Dims{1}});
    trial.in_place = trial.call.exclusive = true;
    Verify(trial);
  }
}

// Two or three rows whose elements alternate have kernels for whole periods.
TEST(PathsTest, InterleavedRowsOfAScan) {
  for (const DType dtype : {DType::kFloat16, DType::kFloat32}) {
    Cases cases({Op::kCumSum, dtype, dtype}, Seed());
    for (const int64_t length : {200, 257, 512, 3001}) {
      for (const int64_t rows : {2, 3}) {
        Trial trial = cases.Make({{2, length, rows}, Dims{1}});
        for (const int options : {0, 1, 2, 4, 7}) {
          trial.call.exclusive = (options & 1) != 0;
          trial.call.reverse = (options & 2) != 0;
          trial.in_place = (options & 4) != 0;
          Verify(trial);
        }
      }
    }
  }
}

// Whole periods, whole passes and single rows, of every kind of strip.
TEST(PathsTest, ColumnsOfAScan) {
  for (const DType dtype : {DType::kFloat32, DType::kFloat64, DType::kInt32}) {
    for (const Op op : {Op::kCumSum, Op::kCumMax}) {
      Cases cases({op, dtype, dtype}, Seed());
      for (const int64_t rows : {4, 7, 16, 37, 150}) {
        for (const int64_t width : {2, 3, 4, 5, 6, 7, 8, 9, 15, 16, 17, 32, 75})
          Verify(cases.Make({{rows, width}, Dims{0}}));
      }
      // Several rows of state, each padded to whole vectors.
      for (const int64_t width : {3, 9, 17}) {
        Trial trial = cases.Make({{5, 37, width}, Dims{1}});
        Verify(trial);
        trial.in_place = true;
        Verify(trial);
      }
    }
  }
}

// Rows that fold in groups, and those that read on into the next.
TEST(PathsTest, ShortRowsOfAReduction) {
  ForEachSignature(7, Folds, [](const Signature&, Cases& cases) {
    for (const int64_t length : {9, 15, 16, 17, 32, 33, 63, 70}) {
      const int64_t rows = cases.random().Between(16, 40);
      Verify(cases.Make({{rows, length}, Dims{1}}));
    }
    Verify(WithStrides(cases.Make({{2, 19, 11}, Dims{2}}), {210, 11, 1}));
    Verify(WithStrides(cases.Make({{19, 11}, Dims{1}}), {12, 1}));
  });
}

// Around the ends of a pass and of a segment, with an overlapping last vector.
TEST(PathsTest, WideColumnsOfAReduction) {
  ForEachSignature(8, IsReduction,
                   [](const Signature& signature, Cases& cases) {
                     const int64_t width = 300 / BytesOf(signature.input) + 1;
                     for (const int64_t length : {9, 16, 17, 129})
                       Verify(cases.Make({{length, width}, Dims{0}}));
                   });
}

TEST(PathsTest, WideColumnsOfASearch) {
  ForEachSignature(9, IsArg, [](const Signature& signature, Cases& cases) {
    const int64_t width = 300 / BytesOf(signature.input) + 1;
    for (const int64_t length : {24, 25, 32, 128, 129, 260})
      Verify(cases.Make({{length, width}, Dims{0}}));
  });
}

TEST(PathsTest, DealtColumns) {
  ForEachSignature(1, IsReduction, [](const Signature&, Cases& cases) {
    Random& random = cases.random();
    // With and without elements left over, for every number of hands.
    for (const int64_t length : {512, 575}) {
      const Dims shape = {random.Between(1, 3), length, random.Between(2, 15)};
      Verify(cases.Make({shape, Dims{1}}, LayoutKind::kDense,
                        cases.AnyLayout(kOutputLayoutKinds)));
    }
    Verify(WithStrides(cases.Make({{2, 513, 3}, Dims{1}}), {-1600, -3, 1}));
  });
}

// With one segment or with spans, and with or without elements left over.
TEST(PathsTest, SpreadColumnsOfASearch) {
  ForEachSignature(10, IsArg, [](const Signature& signature, Cases& cases) {
    const int64_t lanes =
        64 / std::max(BytesOf(signature.input),
                      FamilyOf(signature.input) == Family::kFloat ? 4 : 1);
    for (const int64_t width :
         {int64_t{2}, int64_t{5}, lanes + 1, 2 * lanes - 1, 2 * lanes}) {
      for (const int64_t length :
           {32 * lanes - 1, 32 * lanes, 33 * lanes + 3}) {
        if (length * width > 20000) continue;
        Verify(cases.Make({{2, length, width}, Dims{1}}, LayoutKind::kDense,
                          cases.AnyLayout(kOutputLayoutKinds)));
      }
    }
    Verify(cases.Make({{300, 63}, Dims{0}}));
    Verify(cases.Make({{9001, 3}, Dims{0}}));
  });
  Cases cases({Op::kArgMax, DType::kFloat32, DType::kInt64}, Seed());
  Verify(cases.Make({{100003, 3}, Dims{0}}));
  Verify(cases.Make({{70, 600, 3}, Dims{1}}));
}

TEST(PathsTest, OverlappingWindows) {
  ForEachSignature(2, HasLines, [](const Signature&, Cases& cases) {
    Verify(WithStrides(cases.Make({{19, 3}, Dims{1}}), {1, 1}));
    Verify(WithStrides(cases.Make({{19, 4}, Dims{1}}), {2, 1}));
    Verify(WithStrides(cases.Make({{5, 130}, Dims{1}}), {1, 1}));
    Verify(WithStrides(cases.Make({{3, 130, 3}, Dims{1}}), {3, 3, 1}));
  });
}

TEST(PathsTest, LinesOfManyShortRuns) {
  ForEachSignature(3, Folds, [](const Signature& signature, Cases& cases) {
    // Enough runs for spans, which start in the middle of the outer loops.
    Verify(WithStrides(cases.Make({{29, 5, 3}, std::nullopt}), {23, 4, 1}));
    Verify(WithStrides(cases.Make({{37, 33}, std::nullopt}), {70, 2}));
    if (IsArg(signature.op)) return;
    Verify(WithStrides(cases.Make({{23, 18, 3, 2}, Dims{0, 2, 3}}),
                       {200, 2, 40, 1}));
  });
}

// A few elements of each row become strided runs down the rows. More are
// segments, which are merged in long batches once there are 128.
TEST(PathsTest, WindowsOnManyRows) {
  for (const DType dtype : {DType::kUInt8, DType::kFloat32}) {
    for (const Op op : {Op::kSum, Op::kL2, Op::kMax}) {
      Cases cases({op, dtype, Call(op).OutputDType(dtype)}, Seed());
      if (!IsDefined(op, dtype, Call(op).OutputDType(dtype))) continue;
      for (const int64_t width : {2, 3, 8, 9}) {
        for (const int64_t rows : {31, 64, 1100})
          Verify(WithStrides(cases.Make({{rows, width}, std::nullopt}),
                             {width + 1, 1}));
      }
      for (const int64_t width : {70, 256, 257}) {
        for (const int64_t rows : {127, 128, 300})
          Verify(WithStrides(cases.Make({{rows, width}, std::nullopt}),
                             {width + 1, 1}));
      }
    }
  }
}

// Up to every fourth element is picked from dense loads.
TEST(PathsTest, EveryNthElement) {
  for (const DType dtype :
       {DType::kUInt8, DType::kFloat16, DType::kFloat32, DType::kFloat64}) {
    Cases cases({Op::kMax, dtype, dtype}, Seed());
    for (int64_t step = 2; step <= 5; ++step) {
      for (const int64_t axis : {0, 1})
        Verify(WithStrides(cases.Make({{5, 301}, Dims{axis}}),
                           {302 * step, step}));
    }
  }
}

TEST(PathsTest, RowsAroundTheEndOfASegment) {
  ForEachSignature(4, Folds, [](const Signature& signature, Cases& cases) {
    if (signature.input != DType::kFloat32 && signature.input != DType::kInt8)
      return;
    const bool bytes = signature.input == DType::kInt8 &&
                       (IsExtremum(signature.op) || IsLogical(signature.op));
    const int64_t lanes = bytes ? 64 : 16;
    for (const int64_t extra : {lanes - 1, lanes}) {
      Verify(cases.Make({{2, 64 * lanes + extra}, Dims{1}}));
      Verify(WithStrides(cases.Make({{16 * lanes + extra}, Dims{0}}), {2}));
    }
    // Evened out, with the most segments that are, and merged in long batches.
    for (const int64_t vectors : {100, 1020, 130 * 64})
      Verify(cases.Make({{2, vectors * lanes + 5}, Dims{1}}));
  });
}

TEST(PathsTest, CopiesByTable) {
  const auto transposes = [](Op op) { return op == Op::kTranspose; };
  ForEachSignature(5, transposes, [](const Signature&, Cases& cases) {
    for (const Dims& shape :
         {Dims(11, 2), Dims(7, 3), Dims{5, 2, 3, 2, 2, 3}}) {
      Verify(cases.Make({shape, std::nullopt}));
      Verify(cases.Make({shape, std::nullopt}, LayoutKind::kBroadcast,
                        LayoutKind::kPadded));
    }
  });
  // Enough for several workers.
  Cases cases({Op::kTranspose, DType::kFloat32, DType::kFloat32}, Seed());
  Verify(cases.Make({Dims(17, 2), std::nullopt}));
}

TEST(PathsTest, TransposesIntoShortRows) {
  for (const DType dtype :
       {DType::kUInt8, DType::kFloat16, DType::kFloat32, DType::kFloat64}) {
    Cases cases({Op::kTranspose, dtype, dtype}, Seed());
    const int64_t line = 64 / BytesOf(dtype);
    for (const int64_t rows : {2 * line, 3 * line + 1, 4 * line}) {
      // Rows that collide in the cache take other tiles than those that do not.
      for (const int64_t columns : {64 * line, 64 * line + 3})
        Verify(cases.Make({{rows, columns}, Dims{1, 0}}));
    }
  }
}

// Half of each trial's runs stream these, with runs that start anywhere in a
// cache line and that the next box continues or not.
TEST(PathsTest, TransposesInBoxes) {
  const std::vector<Geometry> geometries = {
      {{1022, 40}, Dims{1, 0}},
      {{1027, 40}, Dims{1, 0}},
      {{331, 270}, Dims{1, 0}},
      {Dims(5, 8), std::nullopt},
      {{37, 5, 67}, std::nullopt},
      {{23, 19, 3, 21}, Dims{2, 1, 0, 3}},
      {{5, 7, 9, 3, 5, 11}, Dims{1, 4, 0, 5, 3, 2}}};
  for (const DType dtype : {DType::kUInt8, DType::kFloat16, DType::kFloat32,
                            DType::kComplex128, OpaqueDType(3)}) {
    Cases cases({Op::kTranspose, dtype, dtype}, Seed());
    for (const Geometry& geometry : geometries) {
      for (const LayoutKind kind :
           {LayoutKind::kMisaligned, LayoutKind::kMixed}) {
        Trial trial = cases.Make(geometry, kind, kind);
        trial.call.conjugate = false;
        Verify(trial);
      }
    }
  }
}

TEST(PathsTest, CastsInBoxes) {
  for (const auto& [from, to] : {std::pair{DType::kFloat32, DType::kFloat64},
                                 {DType::kFloat64, DType::kUInt8},
                                 {DType::kBool, DType::kFloat16},
                                 {DType::kInt32, DType::kUInt32},
                                 {DType::kFloat16, DType::kInt64}}) {
    Cases cases({Op::kCast, from, to}, Seed());
    for (const Dims& shape : {Dims{32, 64}, Dims{33, 64}, Dims{301, 270}})
      Verify(WithStrides(cases.Make({shape, std::nullopt}), {1, shape[0]}));
    Verify(
        WithStrides(cases.Make({{21, 19, 70}, std::nullopt}), {19, -1, 400}));
  }
}

// A tensor of 16 MiB is prefetched.
TEST(PathsTest, TensorsBeyondTheCaches) {
  constexpr DType kType = DType::kFloat64;
  const Dims shape = {1301, 37, 45};
  Cases transposes({Op::kTranspose, kType, kType}, Seed());
  Verify(transposes.Make({shape, Dims{0, 2, 1}}));
  Cases sums({Op::kSum, kType, kType}, Seed());
  Verify(sums.Make({shape, Dims{0, 1}}));
  Cases searches({Op::kArgMax, kType, DType::kInt64}, Seed());
  Verify(searches.Make({{21, 1001, 101}, Dims{1}}));
}

// Some CPUs write these past the caches, in pieces that end within cache lines.
TEST(PathsTest, CopiesBeyondTheCaches) {
  Cases cases({Op::kTranspose, DType::kFloat64, DType::kFloat64}, Seed());
  Verify(cases.Make({{20, 301, 11, 33}, Dims{0, 2, 1, 3}}));
  Verify(cases.Make({{3, 5, 140001}, Dims{1, 0, 2}}));
}

TEST(PathsTest, ColumnScansBeyondTheCaches) {
  Cases cases({Op::kCumSum, DType::kFloat32, DType::kFloat32}, Seed());
  for (const Dims& shape : {Dims{3, 18001, 79}, Dims{9, 459, 1021}}) {
    Trial trial = cases.Make({shape, Dims{1}});
    trial.call.reverse = false;
    Verify(trial);
  }
}

// From 4 MiB on, rows of less than a page are taken one at a time.
TEST(PathsTest, ColumnScansInOrder) {
  for (const DType dtype : {DType::kFloat64, DType::kInt64}) {
    Cases cases({Op::kCumSum, dtype, dtype}, Seed());
    Verify(cases.Make({{7003, 75}, Dims{0}}));
  }
}

// Enough for two workers.
int64_t SharedLength(DType dtype) { return (600 << 10) / BytesOf(dtype); }

// Each dtype has its own kernels for the totals of whole periods.
TEST(PathsTest, LinesThatWorkersShare) {
  for (const DType dtype : {DType::kFloat16, DType::kBFloat16, DType::kInt32}) {
    Cases cases({Op::kCumSum, dtype, dtype}, Seed());
    Verify(cases.Make({{SharedLength(dtype) + 1}, Dims{0}}));
    Verify(cases.Make({{SharedLength(dtype) / 9 + 1, 9}, Dims{0}}));
  }
}

TEST(PathsTest, InterleavedRowsThatWorkersShare) {
  for (const DType dtype : {DType::kFloat16, DType::kFloat32, DType::kInt32}) {
    Cases cases({Op::kCumSum, dtype, dtype}, Seed());
    Trial trial = cases.Make({{SharedLength(dtype) / 3 + 1, 3}, Dims{0}});
    Verify(trial);
    trial.in_place = trial.call.exclusive = true;
    Verify(trial);
  }
}

TEST(PathsTest, GatheredRowsThatWorkersShare) {
  for (const DType dtype :
       {DType::kBFloat16, DType::kFloat64, DType::kComplex64}) {
    Cases cases({Op::kCumSum, dtype, dtype}, Seed());
    const Geometry flattened = {{SharedLength(dtype) / 7, 7}, std::nullopt};
    Verify(WithStrides(cases.Make(flattened), {8, 1}));
  }
}

}  // namespace
}  // namespace axial::test
