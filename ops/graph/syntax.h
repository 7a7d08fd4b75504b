// Writes and reads the text of an Expression.
#ifndef AXIAL_OPS_GRAPH_SYNTAX_H_
#define AXIAL_OPS_GRAPH_SYNTAX_H_

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "axial/ops/graph/polynomial.h"
#include "axial/ops/graph/simplify.h"
#include "axial/ops/status.h"

namespace axial {
namespace internal {

constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool IsWordCharacter(char c) {
  return IsDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
         c == '_';
}

// Whether Python would read `name` as a variable, beside min and max.
inline bool IsIdentifier(std::string_view name) {
  constexpr std::string_view kReserved =
      " False None True and as assert async await break class continue def del "
      "elif else except finally for from global if import in is lambda max min "
      "nonlocal not or pass raise return try while with yield ";
  return !name.empty() && !IsDigit(name[0]) &&
         std::all_of(name.begin(), name.end(), IsWordCharacter) &&
         kReserved.find(" " + std::string(name) + " ") == kReserved.npos;
}

// A Python string literal, on one line.
inline std::string Quoted(std::string_view text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string quoted = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x20 || byte == 0x7F) {
      quoted += {'\\', 'x', kHex[byte / 16], kHex[byte % 16]};
    } else {
      if (c == '"' || c == '\\') quoted += '\\';
      quoted += c;
    }
  }
  return quoted + '"';
}

inline std::string AtomText(const Atom& atom) {
  if (atom.kind == Atom::kName) {
    if (atom.hidden) return "?";
    return IsIdentifier(atom.name) ? atom.name : Quoted(atom.name);
  }
  std::string text;
  for (const Expression& operand : atom.operands) {
    if (!text.empty()) text += atom.kind == Atom::kQuotient ? "//" : ", ";
    const AtomPtr lone = Algebra::AtomOf(operand);
    const bool bare = atom.kind != Atom::kQuotient || operand.number() ||
                      (lone && lone->kind != Atom::kQuotient);
    text += bare ? operand.ToString() : "(" + operand.ToString() + ")";
  }
  if (atom.kind == Atom::kQuotient) return text;
  return (atom.kind == Atom::kMin ? "min(" : "max(") + text + ")";
}

// A term without its sign. `negated` is whether a unary minus precedes it.
inline std::string TermText(const Term& term, bool negated) {
  const int64_t magnitude = std::max(term.coefficient, -term.coefficient);
  std::string text;
  if (magnitude != 1 || term.factors.empty()) text = std::to_string(magnitude);
  const bool alone = text.empty() && term.factors.size() == 1 && !negated;
  for (const AtomPtr& factor : term.factors) {
    if (!text.empty()) text += '*';
    const bool bare = alone || factor->kind != Atom::kQuotient;
    text += bare ? AtomText(*factor) : "(" + AtomText(*factor) + ")";
  }
  return text;
}

// Recursive descent, with Python's precedence.
class ExpressionParser {
 public:
  static constexpr size_t kMaxLength = 16384;
  static constexpr int kMaxDepth = 100;
  using Names = std::function<Expression(const std::string&)>;

  ExpressionParser(std::string_view text, Names names)
      : text_(text), names_(std::move(names)) {}

  Result<Expression> Parse() {
    if (text_.size() > kMaxLength) {
      return Invalid(kOp, "text has ", text_.size(),
                     " bytes, but must have at most ", kMaxLength);
    }
    const Expression result = Sum(0);
    SkipSpaces();
    if (at_ < text_.size()) Expected("an operator");
    if (!status_.ok()) return status_;
    if (!result.is_unknown()) return result;
    return Invalid(kOp, "text must not divide by 0, overflow or have over ",
                   Expression::kMaxSize, " parts, but is ", Quoted(text_));
  }

 private:
  static constexpr std::string_view kOp = "ParseExpression";

  // Records the first error, and skips the rest of the text.
  Expression Expected(std::string_view what) {
    if (status_.ok()) {
      status_ = Invalid(kOp, "text must have ", what, " at offset ", at_,
                        ", but is ", Quoted(text_));
    }
    at_ = text_.size();
    return Expression::Unknown();
  }

  void SkipSpaces() {
    while (at_ < text_.size() && text_[at_] == ' ') ++at_;
  }

  bool Take(std::string_view token) {
    SkipSpaces();
    if (text_.substr(at_, token.size()) != token) return false;
    at_ += token.size();
    return true;
  }

  Expression Sum(int depth) {
    Expression sum = Product(depth);
    while (true) {
      if (Take("+")) {
        sum = sum + Product(depth);
      } else if (Take("-")) {
        sum = sum - Product(depth);
      } else {
        return sum;
      }
    }
  }

  Expression Product(int depth) {
    Expression product = Factor(depth);
    while (true) {
      if (Take("*")) {
        product = product * Factor(depth);
      } else if (Take("//")) {
        product = Divide(product, Factor(depth));
      } else if (Take("%")) {
        const Expression divisor = Factor(depth);
        product = product - divisor * Divide(product, divisor);
      } else {
        return product;
      }
    }
  }

  Expression Factor(int depth) {
    if (depth > kMaxDepth) return Expected("at most 100 levels of nesting");
    if (Take("-")) return -Factor(depth + 1);
    if (Take("\"")) return QuotedName();
    if (Take("(")) return Closed(Sum(depth + 1));
    const size_t start = at_;
    while (at_ < text_.size() && IsWordCharacter(text_[at_])) ++at_;
    const std::string_view word = text_.substr(start, at_ - start);
    if ((word == "min" || word == "max") && Take("(")) {
      const Atom::Kind kind = word == "min" ? Atom::kMin : Atom::kMax;
      Expression result = Sum(depth + 1);
      if (!Take(",")) return Expected("a comma");
      do {
        result = Extremum(kind, result, Sum(depth + 1));
      } while (Take(","));
      return Closed(result);
    }
    if (!word.empty() && !IsDigit(word[0])) return names_(std::string(word));
    int64_t number = 0;
    const char* end = word.data() + word.size();
    const auto read = std::from_chars(end - word.size(), end, number);
    if (read.ec == std::errc() && read.ptr == end) return number;
    at_ = start;
    return Expected("a name, or a number below 2^63,");
  }

  Expression Closed(const Expression& inside) {
    return Take(")") ? inside : Expected("a closing parenthesis");
  }

  Expression QuotedName() {
    std::string name;
    while (at_ < text_.size() && text_[at_] != '"') {
      if (text_[at_] != '\\') {
        name += text_[at_++];
        continue;
      }
      const std::string_view escape = text_.substr(at_ + 1, 3);
      const char* end = escape.data() + escape.size();
      unsigned code = 0;
      if (!escape.empty() && (escape[0] == '"' || escape[0] == '\\')) {
        name += escape[0];
        at_ += 2;
      } else if (escape.size() == 3 && escape[0] == 'x' &&
                 std::from_chars(end - 2, end, code, 16).ptr == end &&
                 code < 0x80) {
        name += static_cast<char>(code);
        at_ += 4;
      } else {
        return Expected(R"(one of the escapes \", \\ and \x00 to \x7f)");
      }
    }
    return Take("\"") ? names_(name) : Expected("a closing quote");
  }

  std::string_view text_;
  Names names_;
  size_t at_ = 0;
  Status status_;
};

}  // namespace internal

inline std::string Expression::ToString() const {
  if (unknown_) return "?";
  // The parser reads a magnitude, and this one has none in 64 bits.
  if (number() == INT64_MIN) return std::to_string(number_ + 1) + " - 1";
  if (!polynomial_) return std::to_string(number_);
  std::string text;
  for (const bool negative : {false, true}) {
    for (const internal::Term& term : polynomial_->terms) {
      if ((term.coefficient < 0) != negative) continue;
      const bool first = text.empty();
      if (!first) text += negative ? " - " : " + ";
      if (first && negative) text += '-';
      text += internal::TermText(term, first && negative);
    }
  }
  return text;
}

}  // namespace axial

#endif  // AXIAL_OPS_GRAPH_SYNTAX_H_
