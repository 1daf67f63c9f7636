#include "judge/explain/repair/style.h"

#include <cctype>
#include <map>

#include "base/scan.h"
#include "judge/explain/outline/queries.h"

namespace tempter {
namespace {

/// Counts the places that do a thing, less those that do not.
class Habit {
 public:
  void see(bool does) { balance_ += does ? 1 : -1; }
  bool holds(bool if_unseen) const { return balance_ == 0 ? if_unseen : balance_ > 0; }

 private:
  int balance_ = 0;
};

bool is_operator_sign(char sign) { return has_text("+-*/%<>=!&|^?", std::string_view(&sign, 1)); }

std::string usual_indent(const Outline& outline) {
  std::map<std::string_view, int> steps;
  std::string_view above;
  for (const std::string_view line : split(outline.source(), "\n")) {
    if (trimmed(line).empty()) continue;
    const std::string_view here = indentation_at(line, 0);
    if (here.size() > above.size() && here.starts_with(above)) ++steps[here.substr(above.size())];
    above = here;
  }
  const auto most = std::ranges::max_element(steps, {}, [](auto& step) { return step.second; });
  if (most != steps.end()) return std::string(most->first);
  return !outline.rules().has_braces ? Style().indent : "";
}

}  // namespace

std::string Style::spaced(std::string_view code) const {
  std::string result;
  char quote = 0;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const char sign = code[at];
    if (quote != 0 && sign == '\\' && at + 1 < code.size()) {
      result += code.substr(at++, 2);
      continue;
    }
    if (sign == quote) {
      quote = 0;
    } else if (quote == 0 && (sign == '"' || sign == '\'')) {
      quote = sign;
    }
    if (sign == ' ' && quote == 0 && !result.empty() && at + 1 < code.size()) {
      const char left = result.back();
      const char right = code[at + 1];
      // Between two operators the blank stays, or `a - -1` would change its meaning.
      const bool at_operator = is_operator_sign(left) != is_operator_sign(right) && left != ' ' &&
                               left != '\n' && left != ',' && !result.ends_with("return");
      const bool at_keyword = right == '(' && (result.ends_with("if") || result.ends_with("for") ||
                                               result.ends_with("while"));
      if ((at_operator && !blanks_around_operators) || (left == ',' && !blank_after_comma) ||
          (at_keyword && !blank_after_keyword)) {
        continue;
      }
    }
    result += sign;
  }
  return result;
}

Style style_of(const Outline& outline) {
  const std::string& source = outline.source();
  const bool is_indented = !outline.rules().has_braces;
  Habit braces;
  Habit operators;
  Habit commas;
  Habit keywords;
  Habit bodies;
  for (const Node& node : outline.nodes()) {
    if (!node.has_own_text || node.in_macro) continue;
    if (node.is(NodeKind::Block) && !node.parent->is(NodeKind::Function)) {
      braces.see(begins_line(source, node.range.begin));
    } else if (node.is(NodeKind::Assignment) || is_comparison(node)) {
      if (const auto sign = operator_range(outline, node)) operators.see(source[sign->end] == ' ');
    } else if (node.is(NodeKind::Call) && node.children.size() > 2) {
      commas.see(has_text(outline.text_of(node), ", "));
    } else if (node.is(NodeKind::If)) {
      keywords.see(is_indented || outline.text_of(node).starts_with("if "));
      if (is_indented || !node.child(1).is(NodeKind::Block)) {
        bodies.see(begins_line(source, node.child(1).range.begin));
      }
    }
  }
  return {.indent = usual_indent(outline),
          .brace_on_own_line = braces.holds(false),
          .blanks_around_operators = operators.holds(true),
          .blank_after_comma = commas.holds(true),
          .blank_after_keyword = keywords.holds(true),
          .body_on_own_line = bodies.holds(is_indented)};
}

std::size_t line_begin(std::string_view source, std::size_t offset) {
  return offset == 0 ? 0 : source.rfind('\n', offset - 1) + 1;
}

std::size_t line_end(std::string_view source, std::size_t offset) {
  return std::min(source.find('\n', offset), source.size());
}

std::string_view indentation_at(std::string_view source, std::size_t offset) {
  const std::string_view line = source.substr(line_begin(source, offset));
  return line.substr(0, line.find_first_not_of(" \t"));
}

bool begins_line(std::string_view source, std::size_t offset) {
  return line_begin(source, offset) + indentation_at(source, offset).size() == offset;
}

std::string unindented(const Outline& outline, const Node& statement) {
  std::string code(outline.text_of(statement));
  replace_all(code, "\n" + std::string(indentation_at(outline.source(), statement.range.begin)),
              "\n");
  return code;
}

}  // namespace tempter
