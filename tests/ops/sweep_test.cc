// Every op, dtype, instruction set and layout against the oracle. Each trial
// also runs against guard pages at both ends, and in shuffled tasks.
#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <string>

#include "axial/tests/support/cases.h"
#include "axial/tests/support/expect.h"

namespace axial::test {
namespace {

class SweepTest : public testing::TestWithParam<Op> {
 protected:
  // Calls `body` for each signature of the op, in each round.
  void ForEachSignature(
      int stream, const std::function<void(const Signature&, Cases&)>& body) {
    for (const uint64_t seed : Seeds()) {
      for (const Signature& signature : SignaturesOf(GetParam())) {
        Cases cases(signature, seed, stream);
        body(signature, cases);
      }
    }
  }
};

TEST_P(SweepTest, ExtentsAroundVectorsAndTiles) {
  ForEachSignature(0, [&](const Signature& signature, Cases& cases) {
    // A wider output reuses the kernels of Cast and of the wider dtype.
    const bool has_own_kernel =
        signature.IsUsual() || signature.op == Op::kCast;
    for (const int64_t extent : kExtents) {
      for (const Role role : kRoles) {
        if (IsMove(signature.op) && signature.op != Op::kTranspose &&
            role != Role::kAxis) {
          continue;  // Dense axes merge, so the roles are all alike.
        }
        if (has_own_kernel || cases.random().OneIn(20)) {
          Verify(cases.Make(cases.Around(role, extent)));
        }
      }
    }
  });
}

TEST_P(SweepTest, Layouts) {
  ForEachSignature(1, [&](const Signature& signature, Cases& cases) {
    Random& random = cases.random();
    const auto geometry = [&] {
      if (random.OneIn(2)) {
        const Role role = random.Pick(kRoles);
        return cases.Around(role, random.Pick(kExtents));
      }
      const int rank = static_cast<int>(random.Between(1, 4));
      return cases.Over(cases.AnyShape(rank, 2000));
    };
    for (int input = 0; input < kInputLayoutKinds; ++input) {
      for (int output = 0; output < kOutputLayoutKinds; ++output) {
        if (signature.IsUsual() || output == input % kOutputLayoutKinds) {
          Verify(cases.Make(geometry(), static_cast<LayoutKind>(input),
                            static_cast<LayoutKind>(output)));
        }
      }
    }
  });
}

TEST_P(SweepTest, RanksFromZeroToThirtyTwo) {
  ForEachSignature(2, [&](const Signature& signature, Cases& cases) {
    for (const int rank : {0, 1, 5, 6, 9, 32}) {
      if (rank > 0 && !signature.IsUsual() && !cases.random().OneIn(4))
        continue;
      const Geometry geometry = cases.Over(cases.AnyShape(rank, 1500));
      Verify(cases.Make(geometry));
      const LayoutKind input = cases.AnyLayout(kInputLayoutKinds);
      Verify(cases.Make(geometry, input, LayoutKind::kMixed));
    }
  });
}

TEST_P(SweepTest, EmptyTensors) {
  ForEachSignature(3, [&](const Signature& signature, Cases& cases) {
    const bool needs_an_element =
        IsArg(signature.op) || (signature.op == Op::kMean &&
                                FamilyOf(signature.output) < Family::kFloat);
    for (const Dims& shape :
         {Dims{0, 5, 3}, Dims{5, 3, 0}, Dims{3, 0, 70}, Dims{0, 0, 0}}) {
      if (needs_an_element && shape[1] == 0) continue;
      const Geometry geometry = AlongMiddle(signature.op, shape);
      Verify(cases.Make(geometry));
      Verify(cases.Make(geometry, LayoutKind::kMixed, LayoutKind::kMixed));
      if (!needs_an_element) Verify(cases.Make(cases.Over(shape)));
    }
  });
}

TEST_P(SweepTest, SizesAtWhichWorkSplits) {
  ForEachSignature(4, [&](const Signature& signature, Cases& cases) {
    Random& random = cases.random();
    if (!signature.IsUsual() && !random.OneIn(16)) return;
    if (signature.IsUsual() && signature.input == DType::kFloat32) {
      for (const Dims& shape : SplittingShapes()) {
        Verify(cases.Make(AlongMiddle(signature.op, shape)));
      }
    }
    const Role role = random.Pick(kRoles);
    const int64_t extent = random.Between(70001, 72000);
    const Geometry geometry = random.OneIn(3)
                                  ? cases.Over(cases.AnyShape(4, 300000))
                                  : cases.Around(role, extent);
    const LayoutKind input = cases.AnyLayout(kInputLayoutKinds);
    Verify(cases.Make(geometry, input, cases.AnyLayout(kOutputLayoutKinds)));
  });
}

using ScanSweepTest = SweepTest;

TEST_P(ScanSweepTest, InPlace) {
  ForEachSignature(5, [&](const Signature& signature, Cases& cases) {
    if (BytesOf(signature.input) != BytesOf(signature.output)) return;
    const auto try_in_place = [&](const Geometry& geometry) {
      Trial trial = cases.Make(geometry, cases.AnyLayout(kOutputLayoutKinds));
      trial.in_place = true;
      Verify(trial);
    };
    for (const int64_t extent : kExtents) {
      try_in_place(cases.Around(cases.random().Pick(kRoles), extent));
    }
    if (!signature.IsUsual()) return;
    try_in_place(cases.Around(Role::kAxis, 70001));
  });
}

std::string OpName(const testing::TestParamInfo<Op>& info) {
  return NameOf(info.param);
}

INSTANTIATE_TEST_SUITE_P(Op, SweepTest, testing::ValuesIn(EveryOp()), OpName);
INSTANTIATE_TEST_SUITE_P(Op, ScanSweepTest,
                         testing::Values(Op::kCumSum, Op::kCumProd, Op::kCumMax,
                                         Op::kCumMin, Op::kLogCumSumExp),
                         OpName);

}  // namespace
}  // namespace axial::test
