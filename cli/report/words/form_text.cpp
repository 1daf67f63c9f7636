#include "cli/report/words/form_text.h"

#include <fmt/ranges.h>

#include "base/scan.h"

namespace tempter {
namespace {

using custom::Field;

std::string spaced_count(const custom::Form& form, const custom::CountSource& count) {
  std::string text = form.count_text(count);
  replace_all(text, "-", " - ");
  replace_all(text, "+", " + ");
  replace_all(text, "*", "");
  return text;
}

std::string list_text(const custom::Form& form, const Field& list) {
  const std::optional<custom::CountSource>& length = form.layout.rows[list.row].list_length;
  const std::string count = length ? spaced_count(form, *length) : "some";
  if (list.rules.is_distinct && list.bound == count) return "a permutation of 1 to " + count;
  const char* quality = !list.rules.order.empty() ? "sorted "
                        : list.rules.is_distinct  ? "different "
                                                  : "";
  return fmt::format("{} {}{}", count, quality,
                     list.kind == Field::Kind::Word ? "words" : "numbers");
}

std::string field_text(const custom::Form& form, const Field& field) {
  if (field.is_list) return list_text(form, field);
  if (field.is_count) return field.name;
  if (!field.length.empty()) return field.length + " characters";
  return field.kind == Field::Kind::Word ? "a word" : "a number";
}

std::string row_text(const custom::Form& form, std::size_t index) {
  const custom::Row& row = form.layout.rows[index];
  const std::string times = row.times ? spaced_count(form, *row.times) : "";
  if (row.has_kinds)
    return fmt::format("{} of {} kinds", row.times ? times + " lines" : "a line", row.kinds.size());
  std::vector<std::string> parts;
  std::size_t numbers = 0;
  for (const Field& field : form.fields) {
    if (field.row != index) continue;
    if (const std::optional<custom::Graph>& graph = field.rules.graph) {
      return fmt::format("{} {}edges of a {}", times, row.columns > 2 ? "weighted " : "",
                         graph->is_tree        ? "tree"
                         : graph->is_connected ? "connected graph"
                                               : "graph");
    }
    parts.push_back(field_text(form, field));
    numbers += parts.back() == "a number" ? 1 : 0;
  }
  if (numbers > 1 && numbers == parts.size()) parts = {fmt::format("{} numbers", numbers)};
  const std::string line =
      parts.empty() ? "an empty line" : fmt::format("{}", fmt::join(parts, " and "));
  return row.times ? fmt::format("{} lines with {}", times, line) : line;
}

}  // namespace

std::string form_text(const custom::Form& form) {
  const custom::Layout& layout = form.layout;
  std::string text;
  for (std::size_t row = 0; row < layout.rows.size(); ++row) {
    if (row > 0) text += ", then ";
    if (row == layout.group_start)
      text += (layout.group_times ? spaced_count(form, *layout.group_times) : "any number of") +
              " tests, each with ";
    text += row_text(form, row);
  }
  return layout.terminator.empty()
             ? text
             : fmt::format("{}; at the end {}", text, trimmed(layout.terminator));
}

}  // namespace tempter
