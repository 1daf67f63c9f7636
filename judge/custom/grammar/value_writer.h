// The value for one INT, FLOAT or REGEX: the recorded one as far as it still fits, or else a new
// one. Either way it meets the demands of later ASSERTs where they are known.
#pragma once

#include "judge/custom/grammar/draw.h"
#include "judge/custom/grammar/numeral.h"
#include "judge/custom/grammar/roles.h"

namespace tempter::grammar {

/// No input is written that is longer than this.
inline constexpr std::int64_t kLongestInputBytes = 24 << 20;

struct WrittenValue {
  std::string text;
  Value value;
};

struct ValueRequest {
  const Statement& read;
  /// Null for a new value.
  const std::string* recorded = nullptr;
  /// Of the innermost loop.
  std::int64_t rounds_left = 0;
  /// The input is long enough, so counts are to be their least.
  bool is_full = false;
};

class ValueWriter {
 public:
  ValueWriter(const Roles& roles, Evaluator& evaluator, Drawer& drawer)
      : roles_(roles),
        evaluator_(evaluator),
        drawer_(drawer),
        bounds_are_counts_(drawer.random().percent(70)) {}

  /// Nothing if no value fits. Throws EvaluationError.
  std::optional<WrittenValue> write(const ValueRequest& request);

  /// Notes the elements that `setter` has just set, and returns the ASSERT whose UNIQUE they will
  /// break, if any.
  const Statement* note_elements(const Statement& setter);
  /// The elements that `assertion` has passed are no longer kept from being drawn again.
  void forget_elements(const Statement& assertion);

 private:
  bool applies(const Demand& demand);
  std::optional<Value> demanded_value(const ValueRequest& request);
  void narrow(const Statement& read, Number& least, Number& most, const Number& step);
  std::optional<Number> share_of_sum(const ValueRequest& request, const Number& least);
  std::optional<WrittenValue> write_integer(const ValueRequest& request, NumberForm form);
  std::optional<WrittenValue> write_float(const ValueRequest& request, const NumberForm& form);
  std::optional<WrittenValue> write_text(const ValueRequest& request);
  Number first_unused(VariableId used, Number from);
  VariableId used_elements(std::size_t unique_test) const;

  const Roles& roles_;
  Evaluator& evaluator_;
  Drawer& drawer_;
  /// Whether the n of INT(1,n) is kept as small as a count, so that values repeat.
  bool bounds_are_counts_;
};

}  // namespace tempter::grammar
