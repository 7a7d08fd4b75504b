// Finds the rule for an op.
#ifndef AXIAL_OPS_GRAPH_RULES_TABLE_H_
#define AXIAL_OPS_GRAPH_RULES_TABLE_H_

#include <algorithm>
#include <string_view>
#include <unordered_map>

#include "axial/ops/graph/rules/attention.h"
#include "axial/ops/graph/rules/control.h"
#include "axial/ops/graph/rules/elementwise.h"
#include "axial/ops/graph/rules/extras.h"
#include "axial/ops/graph/rules/images.h"
#include "axial/ops/graph/rules/indexing.h"
#include "axial/ops/graph/rules/microsoft.h"
#include "axial/ops/graph/rules/products.h"
#include "axial/ops/graph/rules/quantization.h"
#include "axial/ops/graph/rules/reductions.h"
#include "axial/ops/graph/rules/sequences.h"
#include "axial/ops/graph/rules/signals.h"
#include "axial/ops/graph/rules/sources.h"
#include "axial/ops/graph/rules/views.h"
#include "axial/ops/graph/rules/windows.h"
#include "axial/ops/graph/site.h"

namespace axial::graph::internal {

using RuleTable = std::unordered_map<std::string_view, const Rule*>;

inline void AddRule(const Rule& rule, RuleTable& table) {
  for (std::string_view ops = rule.ops; !ops.empty();) {
    const std::string_view op = ops.substr(0, ops.find(' '));
    table.emplace(op, &rule);
    ops.remove_prefix(std::min(op.size() + 1, ops.size()));
  }
}

template <typename... Families>
RuleTable TableOf(const Families&... families) {
  RuleTable table;
  const auto add = [&](const auto& family) {
    for (const Rule& rule : family) AddRule(rule, table);
  };
  (add(families), ...);
  return table;
}

constexpr bool IsDefaultDomain(std::string_view domain) {
  return domain.empty() || domain == "ai.onnx";
}

// Null for an unknown domain.
inline const RuleTable* RulesOf(std::string_view domain) {
  static const RuleTable kOnnx = TableOf(
      kAttentionRules, kControlRules, kElementwiseRules, kImageRules,
      kIndexingRules, kProductRules, kQuantizationRules, kReductionRules,
      kSequenceRules, kSignalRules, kSourceRules, kViewRules, kWindowRules);
  static const std::unordered_map<std::string_view, RuleTable> kOthers = {
      {"com.microsoft", TableOf(kMicrosoftAttentionRules, kMicrosoftRules)},
      {"ai.onnx.ml", TableOf(kMachineLearningRules)},
      {"ai.onnx.preview", TableOf(kPreviewRules)},
      {"ai.onnx.preview.training", TableOf(kTrainingRules)},
  };
  if (IsDefaultDomain(domain)) return &kOnnx;
  const auto found = kOthers.find(domain);
  return found == kOthers.end() ? nullptr : &found->second;
}

// Null for an unknown op, and for Constant, which the walker reads itself.
inline const Rule* FindRule(std::string_view domain, std::string_view op) {
  const RuleTable* table = RulesOf(domain);
  if (!table) return nullptr;
  const auto found = table->find(op);
  return found == table->end() ? nullptr : found->second;
}

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_RULES_TABLE_H_
