#pragma once

#include "judge/custom/grammar/lexer.h"

namespace tempter::grammar {

/// Operators bind as they do in C. A power binds tighter than a minus sign, and from the right.
class ExpressionParser {
 public:
  explicit ExpressionParser(Lexer& lexer) : lexer_(lexer) {}

  Expression value();
  Expression test();
  /// A variable that is given a value, with its indices.
  Expression target();
  /// A variable without indices.
  Expression name();

  /// Once all is parsed. Throws InputError for a variable that is never given a value.
  std::vector<std::string> variable_names() const;

 private:
  struct KnownVariable {
    std::string name;
    int first_line = 0;
    bool is_set = false;
  };

  Expression binary(int loosest);
  Expression operand();
  Expression function();
  Expression indexed();
  Expression checked(Expression expression, bool must_be_test, int line) const;

  Lexer& lexer_;
  std::vector<KnownVariable> variables_;
  int depth_ = 0;
};

}  // namespace tempter::grammar
