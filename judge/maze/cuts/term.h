// What an expression of a program computes, in the prover's names. A part that has no such meaning
// stays in the term as an unknown, so that the rest of a condition can still be used.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "judge/explain/outline/outline.h"

namespace tempter::cuts {

/// What a term depends on, as a set of bits.
using Uses = std::uint32_t;
inline constexpr Uses kSize = 1U << 0;
inline constexpr Uses kTime = 1U << 1;
inline constexpr Uses kWalls = 1U << 2;
inline constexpr Uses kStartCell = 1U << 3;
inline constexpr Uses kDoorCell = 1U << 4;
inline constexpr Uses kCurrentCell = 1U << 5;
inline constexpr Uses kStepCount = 1U << 6;
/// `nx` and `ny`, the cell that the search is about to move to.
inline constexpr Uses kNextCell = 1U << 7;
inline constexpr Uses kKnown = (1U << 8) - 1;

/// An element of the grid or of the marks.
inline constexpr Uses kCellContent = 1U << 8;
inline constexpr Uses kOtherArray = 1U << 9;
/// An element of an array that nothing writes to, such as the four moves.
inline constexpr Uses kFixedTable = 1U << 10;
inline constexpr Uses kOtherVariable = 1U << 11;
inline constexpr Uses kOwnFunction = 1U << 12;
inline constexpr Uses kLibraryFunction = 1U << 13;
/// Real, unsigned or very large numbers, strings and the like.
inline constexpr Uses kOtherValue = 1U << 14;
inline constexpr Uses kUnknown = ((1U << 15) - 1) & ~kKnown;

/// It looks at what is on a cell other than the current one.
inline constexpr Uses kOnAnotherCell = 1U << 15;

class Term {
 public:
  Term() : Term(number(0)) {}

  static Term number(std::int64_t value);
  /// A name of the prover, or `nx` or `ny`.
  static Term name(std::string_view text);
  /// `why` is one of the bits of kUnknown. It still uses whatever `parts` use.
  static Term unknown(Uses why, std::string_view source, const std::vector<Term>& parts = {});
  /// What is on the cell that `place` names.
  static Term cell_content(std::string_view source, const std::string& place, bool is_current);
  /// `at_door`, which the program writes as one test: of that content, or of two tuples.
  static Term same_cell(const Term& at_door, const Term& content);

  /// An operator or a function of the rule language, or "?:". The result is simplified.
  static Term apply(std::string_view operation, std::vector<Term> operands);

  /// 1 or 0.
  Term truth() const;
  Term negation() const { return apply("!", {*this}); }
  Term plus(int offset) const { return apply("+", {*this, number(offset)}); }
  /// With each name replaced by what `meaning` gives for it.
  Term renamed(const std::function<Term(const Term&)>& meaning) const;
  /// Notes where a condition is written, unless that is known already.
  Term written_at(const Node& node) const;

  /// In the rule language, if it is understood.
  const std::string& text() const { return data_->text; }
  const std::string& operation() const { return data_->operation; }
  const std::vector<Term>& operands() const { return data_->operands; }
  const Node* origin() const { return data_->origin; }
  /// The source of its first unknown part.
  const std::string& obstacle() const { return data_->obstacle; }
  /// The cells whose content it looks at.
  const std::set<std::string>& cells() const { return data_->cells; }

  bool uses(Uses any) const { return (data_->uses & any) != 0; }
  bool uses_only(Uses allowed) const { return !uses(~(allowed | kOnAnotherCell)); }
  bool is_understood() const { return !uses(kUnknown); }
  bool is_number() const { return operation() == kNumber; }
  bool is(std::int64_t value) const { return is_number() && data_->constant == value; }
  bool is_logical() const {
    return operation() == "&&" || operation() == "||" || operation() == "!";
  }
  bool is_same_cell() const { return operation() == kSameCell; }

 private:
  static constexpr std::string_view kNumber = "number";
  static constexpr std::string_view kName = "name";
  static constexpr std::string_view kSum = "sum";
  static constexpr std::string_view kSameCell = "same cell";

  struct Data {
    std::string operation;
    std::vector<Term> operands;
    /// A sum is its constant plus each operand times its factor, so that offsets cancel.
    std::vector<std::int64_t> factors;
    std::int64_t constant = 0;
    std::string text;
    int precedence = 0;
    bool is_truth = false;
    Uses uses = 0;
    std::set<std::string> cells;
    std::string obstacle;
    const Node* origin = nullptr;
  };

  explicit Term(Data data) : data_(std::make_shared<const Data>(std::move(data))) {}
  /// Gathers what the operands use, and folds a constant.
  static Term finished(Data data);
  static Term sum(const Term& left, std::int64_t factor, const Term& right);
  static Term logical(std::string_view operation, const Term& left, const Term& right);
  static Term choice(const Term& condition, const Term& then, const Term& otherwise);
  static Term plain(std::string_view operation, std::vector<Term> operands);

  // In term_text.cpp.
  static void write_text(Data& data);
  static void write_sum(Data& data);
  std::string text_within(int precedence) const;

  std::shared_ptr<const Data> data_;
};

}  // namespace tempter::cuts
