#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/scan.h"
#include "judge/custom/infer/form.h"

namespace tempter::custom {
namespace {

std::string quoted_bytes(std::string_view text) {
  std::string quoted = "\"";
  for (const char each : text) {
    const bool is_plain = each >= ' ' && each <= '~';
    if (each == '"' || each == '\\') quoted += '\\';
    quoted +=
        is_plain ? std::string(1, each) : fmt::format("\\{:03o}", static_cast<unsigned char>(each));
  }
  return quoted + '"';
}

std::string regex_for_word(std::string_view word) {
  std::string regex;
  for (const char each : word) {
    if (!std::isalnum(static_cast<unsigned char>(each))) regex += '\\';
    regex += each;
  }
  return regex;
}

/// The members are put in an order in which none has a second meaning.
std::string regex_for_class(std::string members) {
  if (members.size() == 1) return regex_for_word(members);
  const auto rank = [](char each) {
    return each == ']' ? 0 : each == '.' ? 1 : each == '^' ? 3 : each == '-' ? 4 : 2;
  };
  std::ranges::sort(members, {}, [&](char each) { return std::pair(rank(each), each); });
  replace_all(members, "abcdefghijklmnopqrstuvwxyz", "a-z");
  replace_all(members, "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "A-Z");
  replace_all(members, "0123456789", "0-9");
  return members == "^-" ? "[-^]" : "[" + members + "]";
}

std::string word_source(const Field& field) {
  std::string regex;
  for (const std::string& word : field.words)
    regex += (regex.empty() ? "" : "|") + regex_for_word(word);
  for (const std::string& members : field.places) regex += regex_for_class(members);
  if (!regex.empty()) return fmt::format("REGEX({},{})", quoted_bytes(regex), field.name);

  std::string source;
  const int marks = field.first_characters.empty() ? 0 : 1;
  if (marks > 0)
    source = fmt::format("REGEX({}) ", quoted_bytes(regex_for_class(field.first_characters)));
  const bool has_own_limit = field.length.empty() && field.bound.empty();
  regex = regex_for_class(field.characters) +
          (field.length.empty() ? fmt::format("{{{},{}}}", (field.least - marks).text(),
                                              has_own_limit ? (field.most - marks).text() : "")
                                : "*");
  source += fmt::format("REGEX({},{})", quoted_bytes(regex), field.name);
  if (has_own_limit) return source;
  return source +
         fmt::format(" ASSERT(STRLEN({}){}{}{})", field.name, field.length.empty() ? "<=" : "==",
                     field.length.empty() ? field.bound : field.length, marks > 0 ? "-1" : "");
}

/// Statements, with those that go before and after the loops in which they stand.
struct Piece {
  std::string read;
  std::string after_series;
  std::string before_rows;
  std::string after_rows;
  std::string after_line;
};

void add_cell_rules(Piece& piece, const Field& field) {
  const Rules& rules = field.rules;
  const auto constant = [&](const std::string& text) {
    return field.kind == Field::Kind::Word ? quoted_bytes(text) : text;
  };
  if (rules.diagonal) {
    piece.read +=
        fmt::format(fmt::runtime(rules.is_diagonal_apart
                                     ? " IF(i==j) ASSERT({0}=={1}) ELSE ASSERT({0}!={1}) END"
                                     : " IF(i==j) ASSERT({0}=={1}) END"),
                    field.name, constant(*rules.diagonal));
  }
  if (rules.is_symmetric)
    piece.read +=
        fmt::format(" IF(j<i) ASSERT({0}=={0}cell[j,i]) END SET({0}cell[i,j]={0})", field.name);
  int number = 0;
  for (const std::string& single : field.rules.singles) {
    const std::string times = fmt::format("{}once{}", field.name, ++number);
    piece.before_rows += fmt::format("SET({}=0) ", times);
    piece.read += fmt::format(" IF({0}=={1}) ASSERT({2}==0) SET({2}=1) END", field.name,
                              constant(single), times);
    piece.after_rows += fmt::format(" ASSERT({}==1)", times);
  }
}

/// Each vertex points to another of its part, as in a union-find structure.
void add_graph(Piece& piece, const Field& to, const Graph& graph) {
  const std::string& from = (&to - 1)->name;
  if (graph.is_simple && !graph.is_tree) {
    piece.after_line +=
        fmt::format("\n  IF({0}<{1}) SET(edge[i]={0}*{2}+{1}) ELSE SET(edge[i]={1}*{2}+{0}) END",
                    from, to.name, graph.vertices);
    piece.after_rows += " ASSERT(UNIQUE(edge)) UNSET(edge)";
  }
  if (!graph.is_connected) return;
  piece.before_rows +=
      fmt::format("SET(parts={0}) REPI(j,{0}+1) SET(up[j]=j) END ", graph.vertices);
  for (const auto& [root, end] : {std::pair("one", from), {"other", to.name}})
    piece.after_line += fmt::format(
        "\n  SET({0}={1}) WHILE(up[{0}]!={0}) SET(up[{0}]=up[up[{0}]]) SET({0}=up[{0}]) END", root,
        end);
  piece.after_line += graph.is_tree
                          ? "\n  ASSERT(one!=other) SET(up[one]=other)"
                          : "\n  IF(one!=other) SET(up[one]=other) SET(parts=parts-1) END";
  if (!graph.is_tree) piece.after_rows += " ASSERT(parts==1)";
}

void add_number_rules(Piece& piece, const Field& field) {
  const Rules& rules = field.rules;
  const auto add = [&](std::string_view statements, std::string_view more = "") {
    piece.read +=
        " " + fmt::format(fmt::runtime(statements), field.name, field.is_list ? "j" : "i", more);
  };
  for (const std::string& condition : rules.conditions) add("ASSERT({0}{2})", condition);
  if (!rules.relation.empty()) add("ASSERT({2}{0})", (&field - 1)->name + rules.relation);
  if (!rules.order.empty())
    add("IF({1}>0) ASSERT({0}last{2}{0}) END SET({0}last={0})", rules.order);
  if (rules.parity) add("ASSERT({0}%2{2}0)", *rules.parity == 0 ? "==" : "!=");
  if (rules.is_prime)
    add("SET({0}div=2) WHILE({0}div*{0}div<={0}) ASSERT({0}%{0}div!=0) SET({0}div={0}div+1) END");
  if (rules.are_pairs_distinct) {
    add("SET({0}with[i]={2}) SET({0}own[i]={0})", (&field - 1)->name);
    piece.after_rows +=
        fmt::format(" ASSERT(UNIQUE({0}with,{0}own)) UNSET({0}with,{0}own)", field.name);
  }
  if (rules.greatest_sum)
    add("SET({0}sum={0}sum+{0}) ASSERT({0}sum<={2})", rules.greatest_sum->text());
  if (rules.graph) add_graph(piece, field, *rules.graph);
}

Piece piece_of(const Field& field) {
  const std::string most = field.bound.empty() ? field.most.text() : field.bound;
  const char* round = field.is_list ? "j" : "i";
  Piece piece;
  if (field.kind == Field::Kind::Word && !field.length.empty() && !field.is_list &&
      (!field.rules.singles.empty() || field.rules.diagonal || field.rules.is_symmetric)) {
    piece.read = fmt::format("REPI(j,{}) REGEX({},{})", field.length,
                             quoted_bytes(regex_for_class(field.characters)), field.name);
    add_cell_rules(piece, field);
    piece.read += " END";
    return piece;
  }
  if (field.kind == Field::Kind::Word) {
    piece.read = word_source(field);
  } else if (field.kind == Field::Kind::Float) {
    piece.read = fmt::format("FLOATP({},{},{},{},{},FIXED)", field.least.text(), most,
                             field.least_decimals, field.most_decimals, field.name);
  } else if (field.rules.is_distinct && field.rules.order.empty() && field.rules.relation.empty() &&
             field.rules.conditions.empty()) {
    // Read straight into the array, it is drawn from the values that are still free.
    piece.read = fmt::format("INT({0},{1},{2}[{3}]) SET({2}={2}[{3}])", field.least.text(), most,
                             field.name, round);
    piece.after_series = fmt::format(" ASSERT(UNIQUE({0})) UNSET({0})", field.name);
  } else {
    piece.read = fmt::format("INT({},{},{})", field.least.text(), most, field.name);
  }
  if (field.kind == Field::Kind::Integer) add_number_rules(piece, field);
  if (field.rules.is_distinct && piece.after_series.empty() && field.rules.order.empty()) {
    piece.read += fmt::format(" SET({0}seen[{1}]={0})", field.name, round);
    piece.after_series = fmt::format(" ASSERT(UNIQUE({0}seen)) UNSET({0}seen)", field.name);
  }
  add_cell_rules(piece, field);
  return piece;
}

std::string row_source(const Form& form, std::size_t index) {
  const Row& row = form.layout.rows[index];
  Piece all;
  const Field* first = nullptr;
  std::optional<std::string> open_kind;
  for (const Field& field : form.fields) {
    if (field.row != index) continue;
    const Piece piece = piece_of(field);
    if (field.line_kind != open_kind)
      all.read += fmt::format("{}\n  IF({}=={})", open_kind ? " END" : "", first->name,
                              quoted_bytes(field.line_kind.value_or("")));
    open_kind = field.line_kind;
    if (field.is_list) {
      const std::string head = row.list_length ? "REPI(j," + form.count_text(*row.list_length)
                                               : std::string(R"(WHILEI(j,!MATCH("\n"))");
      all.read += fmt::format(fmt::runtime(first ? " {}) SPACE {} END{}" : "{},SPACE) {} END{}"),
                              head, piece.read, piece.after_series);
    } else {
      all.read += (first ? " SPACE " : "") + piece.read;
      all.after_rows += piece.after_series;
    }
    all.before_rows += piece.before_rows;
    all.after_rows += piece.after_rows;
    all.after_line += piece.after_line;
    if (!first) first = &field;
  }
  const std::string line = all.read + (open_kind ? " END\n  " : " ") +
                           (row.ends_with_blank ? "SPACE NEWLINE" : "NEWLINE") + all.after_line;
  if (!row.times) return line + "\n";
  return fmt::format("{}REPI(i,{})\n  {}\nEND{}\n", all.before_rows, form.count_text(*row.times),
                     line, all.after_rows);
}

std::string group_head(const Form& form) {
  const Layout& layout = form.layout;
  std::string head;
  for (const Field& field : form.fields)
    head += field.rules.greatest_sum ? fmt::format("SET({}sum=0) ", field.name) : "";
  if (layout.group_times)
    return head + fmt::format("REP({})\n", form.count_text(*layout.group_times));
  if (layout.terminator.empty()) return head + "WHILE(!ISEOF)\n";
  return head + fmt::format("WHILE(!MATCH({}))\n", quoted_bytes(layout.terminator.substr(0, 1)));
}

}  // namespace

std::string grammar_source(const Form& form) {
  const Layout& layout = form.layout;
  std::string source;
  for (std::size_t row = 0; row < layout.rows.size(); ++row) {
    if (row == layout.group_start) source += group_head(form);
    const std::string lines = row_source(form, row);
    for (const std::string_view line : split(lines, "\n"))
      source +=
          fmt::format("{}{}\n", layout.group_start && row >= *layout.group_start ? "  " : "", line);
  }
  if (layout.group_start) source += "END\n";
  if (layout.terminator.empty()) return source;
  return source + fmt::format("STRING({}) NEWLINE\n", quoted_bytes(layout.terminator.substr(
                                                          0, layout.terminator.size() - 1)));
}

}  // namespace tempter::custom
