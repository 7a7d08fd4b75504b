// The tables in which a framework lists its ops, and the list that joins them.
#ifndef AXIAL_OPS_DIALECTS_DIALECT_H_
#define AXIAL_OPS_DIALECTS_DIALECT_H_

#include "absl/types/span.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/names.h"
#include "axial/ops/dialects/reader.h"

namespace axial::internal::dialects {

struct Dialect {
  const char* name;
  // Attributes that change no result.
  Names bookkeeping;
  // Reads what all its ops share, before an op's own reader. May be null.
  void (*read)(NodeReader& reader) = nullptr;
};

// One op of a dialect. Its reader may give an op of any family.
struct OpEntry {
  const Dialect* dialect;
  Names names;
  CanonicalOp (*read)(NodeReader& reader);
};

// Makes an entry's reader of one that serves several kinds.
template <auto kRead, auto kKind>
CanonicalOp With(NodeReader& reader) {
  return kRead(reader, kKind);
}

// A line of the list of families: the canonical ops that it plans, and each
// framework's table. One that only infers and exports is a Family<>.
template <typename... PlannedOps>
struct Family {
  static constexpr int kMaxTables = 4;

  absl::Span<const OpEntry> tables[kMaxTables];
};

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_DIALECT_H_
