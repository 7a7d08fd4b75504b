#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "axial/ops/graph/expression.h"
#include "axial/ops/graph/infer.h"
#include "axial/ops/graph/inference.h"
#include "axial/ops/graph/model.h"
#include "axial/ops/shape/reshape.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/slice.h"

namespace axial::graph {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string Normal(const std::string& text) {
  const Result<Expression> parsed = ParseExpression(text);
  return parsed.ok() ? parsed->ToString()
                     : std::string(parsed.status().message());
}

// The identities that docs/models.md lists.
TEST(ExpressionTest, EqualExtentsHaveOneForm) {
  const char* const kForms[][2] = {
      {"(a + b)*(a - b) + b*b", "a*a"},
      {"((h - 1)//2 + 1 - 1)//2 + 1", "(h + 3)//4"},
      {"(4*n + 6)//2", "2*n + 3"},
      {"(2*n + 1)//4", "n//2"},
      {"768*b*t//(12*b)", "64*t"},
      {"(b*p + b*t)//(p + t)", "b"},
      {"n//3*3 + n%3", "n"},
      {"-(-n//8)", "(n + 7)//8"},
      {"n + (7 - n%7)%7", "7*((n + 6)//7)"},
      {"min(n, n + p)", "n"},
      {"min(n//2, n)", "n//2"},
      {"max(max(n - 1, 0) - 1, 0)", "max(n - 2, 0)"},
      {"max(n//2, 2)//2", "max(n//4, 1)"},
      {"min(b, min(a, b))", "min(a, b)"},
      {"-(n//2)", "-(n//2)"},
  };
  for (const auto& [text, form] : kForms) {
    EXPECT_EQ(Normal(text), form) << text;
    EXPECT_TRUE(*ParseExpression(text) == *ParseExpression(form)) << text;
  }
}

TEST(ExpressionTest, OddNamesAreQuotedAndReadBack) {
  for (const char* name :
       {"batch size", "a+b", "2", "min", "if", "\"\\\n", ""}) {
    const Expression twice = 2 * Expression::Name(name);
    EXPECT_EQ(twice.ToString().substr(0, 3), "2*\"");
    EXPECT_TRUE(*ParseExpression(twice.ToString()) == twice) << name;
  }
}

TEST(ExpressionTest, WhatCannotBeHeldEqualsNothing) {
  const Expression n = Expression::Name("n");
  for (const Expression& e : {FloorDiv(n, 0), n * INT64_MAX * 2}) {
    EXPECT_TRUE(e.is_unknown());
    EXPECT_FALSE(e == Expression::Unknown());
  }
}

TEST(ExpressionTest, ParserSaysWhatIsWrong) {
  EXPECT_EQ(Normal("n / 2"),
            "ParseExpression: text must have an operator at offset 2, but is "
            "\"n / 2\"");
  EXPECT_THAT(Normal("n % 0"), HasSubstr("must not divide by 0"));
  EXPECT_THAT(Normal("9223372036854775808"), HasSubstr("below 2^63"));
  EXPECT_THAT(Normal(std::string(5000, '(')), HasSubstr("100 levels"));
  EXPECT_THAT(Normal(std::string(16385, 'n')), HasSubstr("at most 16384"));
}

TEST(ExpressionTest, ASymbolicSliceIsTheConcreteOneAtEverySize) {
  using Symbolic = BasicShape<Expression>;
  const Symbolic input{Expression::Name("n")};
  const int64_t bounds[] = {INT64_MIN, -5, -1, 0, 1, 3, INT64_MAX};
  for (const int64_t start : bounds) {
    for (const int64_t end : bounds) {
      for (const int64_t step : {-3, -1, 1, 2}) {
        const Expression extent = (*InferSliceShape(
            input, Symbolic{start}, Symbolic{end}, {0}, {step}))[0];
        for (int64_t n = 0; n < 8; ++n) {
          EXPECT_EQ(
              Substitute(extent, {{"n", n}}).number(),
              (*InferSliceShape(Shape{n}, {start}, {end}, {0}, {step}))[0])
              << n << "[" << start << ":" << end << ":" << step << "]";
        }
      }
    }
  }
}

Model ModelOf(std::vector<Node> nodes) {
  const auto x = ValueType::Tensor(kFloat32, {Expression::Name("n"), 3});
  return {{{{"x", x}}, std::move(nodes)}, 21};
}

TEST(InferModelTest, GivesExpressionsAndAReport) {
  const Inference result = InferModel(ModelOf({
      {"Flatten", {"x"}, {"y"}, {{"axis", {0}}}},
      {"NonZero", {"y"}, {"z"}},
      {"Mine", {"x"}, {"w"}, {}, "custom"},
  }));
  ASSERT_EQ(result.error, "");
  EXPECT_TRUE(result.main.Find("y")->shape ==
              (Dims{1, 3 * Expression::Name("n")}));
  EXPECT_EQ(result.main.Find("z")->element_type, kInt64);
  EXPECT_EQ(result.known, 1U);
  EXPECT_EQ(result.values, 3U);
  EXPECT_THAT(result.new_names, ElementsAre("n0"));
  EXPECT_THAT(result.unknown_ops, ElementsAre("custom.Mine"));
}

TEST(InferModelTest, ANodeThatNeedsAnEmptyInputIsAnError) {
  Model model = ModelOf({{"Reshape", {"x", "s"}, {"y"}, {}, "", "view"}});
  model.graph.initializers = {{"s", {kInt64, {2}, Numbers{{0, 4}}}}};
  EXPECT_EQ(InferModel(model).error,
            R"(Reshape node "view" on "x" [n, 3], "s" [2]: shape is [n, 4], )"
            "which has 4*n elements, but must have the 3*n of the input");
  using Symbolic = BasicShape<Expression>;
  const Expression n = Expression::Name("n");
  EXPECT_TRUE(InferReshapeShape(Symbolic{n, 3}, Symbolic{n, 4}).ok());
}

TEST(InferModelTest, NestingHasALimit) {
  const auto nested = [](int depth) {
    Node node{"Relu", {"x"}, {"y"}};
    for (int i = 0; i < depth; ++i) {
      Attribute body{"body"};
      body.graph = std::make_shared<Graph>(
          Graph{{{"i", {}}, {"c", {}}}, {node}, {{"c", {}}, {"y", {}}}});
      node = {"Loop", {"", ""}, {"y"}, {body}};
    }
    return InferModel(ModelOf({node}));
  };
  EXPECT_EQ(nested(kMaxNesting).error, "");
  EXPECT_THAT(nested(kMaxNesting + 1).error, HasSubstr("nest more than 24"));
}

}  // namespace
}  // namespace axial::graph
