#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/scan.h"
#include "judge/custom/infer/form.h"

namespace tempter::custom {
namespace {

/// Octal escapes, which hold any byte.
std::string quoted_bytes(std::string_view text) {
  std::string quoted = "\"";
  for (const char each : text) quoted += fmt::format("\\{:03o}", static_cast<unsigned char>(each));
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
  return members == "^-" ? "[-^]" : "[" + members + "]";
}

std::string count_source(const CountSource& count) {
  return fmt::format("{}+{}", field_name(count.row, count.column), count.offset);
}

class SourceWriter {
 public:
  SourceWriter(const Form& form, GrammarUse use) : form_(form), use_(use) {}

  std::string whole() const {
    const Layout& layout = form_.layout;
    std::string source;
    for (std::size_t row = 0; row < layout.rows.size(); ++row) {
      if (row == layout.group_start) {
        source += layout.group_times ? fmt::format("REP({})\n", count_source(*layout.group_times))
                  : layout.terminator.empty() ? "WHILE(!ISEOF)\n"
                                              : "WHILE(!MATCH(\"0\"))\n";
      }
      source += row_source(row);
    }
    if (layout.group_start) source += "END\n";
    return source + fmt::format("STRING({})\n", quoted_bytes(layout.terminator));
  }

 private:
  std::string row_source(std::size_t index) const {
    const Row& row = form_.layout.rows[index];
    std::string line;
    std::string after_rows;
    for (const Field& field : form_.fields) {
      if (field.row != index) continue;
      const bool is_first = line.empty();
      std::string read = field_source(field);
      std::string unique;
      if (field.is_distinct && field.kind == Field::Kind::Integer) {
        unique = fmt::format(" ASSERT(UNIQUE({0})) UNSET({0})", field.name);
      } else if (field.is_distinct) {
        read += fmt::format(" SET({0}seen[{1}]={0})", field.name, field.is_list ? "j" : "i");
        unique = fmt::format(" SET({0}seen=0) ASSERT(UNIQUE({0}seen)) UNSET({0}seen)", field.name);
      }
      if (!field.is_list) {
        line += (is_first ? "" : " SPACE ") + read;
        after_rows += unique;
        continue;
      }
      const std::string head = row.list_length ? "REPI(j," + count_source(*row.list_length)
                                               : std::string(R"(WHILEI(j,!MATCH("\n"))");
      line += fmt::format(" {}{} {} END{}", head, is_first ? ",SPACE)" : ") SPACE", read, unique);
    }
    line += row.ends_with_blank ? " SPACE NEWLINE" : " NEWLINE";
    if (!row.times) return line + "\n";
    return fmt::format("REPI(i,{}) {} END{}\n", count_source(*row.times), line, after_rows);
  }

  std::string field_source(const Field& field) const {
    const std::string most = field.bound.empty() ? field.most.text() : field.bound;
    if (field.kind == Field::Kind::Word) return word_source(field);
    if (field.kind == Field::Kind::Float) {
      return fmt::format("FLOATP({},{},{},{},{},FIXED)", field.least.text(), most,
                         field.least_decimals, field.most_decimals, field.name);
    }
    if (use_ == GrammarUse::Writing) {
      // Edge i joins vertex i + 1 to an earlier one.
      const Field* next = &field == &form_.fields.back() ? nullptr : &field + 1;
      if (next && next->is_tree)
        return fmt::format("INT({0},{0}+i,{1})", field.least.text(), field.name);
      if (field.is_tree)
        return fmt::format("INT({0}+i+1,{0}+i+1,{1})", (&field - 1)->least.text(), field.name);
    }
    std::string source = fmt::format("INT({},{},{})", field.least.text(), most, field.name);
    if (field.is_distinct) {
      // Read straight into the array, it is drawn from the values that are still free.
      source = fmt::format("INT({0},{1},{2}[{3}]) SET({2}={2}[{3}])", field.least.text(), most,
                           field.name, field.is_list ? "j" : "i");
    }
    if (!field.relation.empty()) {
      source += fmt::format(" ASSERT({}{}{})", (&field - 1)->name, field.relation, field.name);
    }
    if (field.is_prime) {
      source +=
          fmt::format(" SET({0}d=2) WHILE({0}d*{0}d<={0}) ASSERT({0}%{0}d!=0) SET({0}d={0}d+1) END",
                      field.name);
    }
    return source;
  }

  static std::string word_source(const Field& field) {
    std::string regex;
    for (const std::string& word : field.words)
      regex += (regex.empty() ? "" : "|") + regex_for_word(word);
    if (!regex.empty()) return fmt::format("REGEX({},{})", quoted_bytes(regex), field.name);
    std::string source;
    const int marks = field.first_characters.empty() ? 0 : 1;
    if (marks > 0)
      source = fmt::format("REGEX({}) ", quoted_bytes(regex_for_class(field.first_characters)));
    const bool has_own_limit = field.length.empty() && field.bound.empty();
    regex = fmt::format("{}{{{},{}}}", regex_for_class(field.characters),
                        field.length.empty() ? (field.least - marks).text() : "0",
                        has_own_limit ? (field.most - marks).text() : "");
    source += fmt::format("REGEX({},{})", quoted_bytes(regex), field.name);
    if (has_own_limit) return source;
    return source + fmt::format(" ASSERT(STRLEN({}){}{}-{})", field.name,
                                field.length.empty() ? "<=" : "==",
                                field.length.empty() ? field.bound : field.length, marks);
  }

  const Form& form_;
  GrammarUse use_;
};

}  // namespace

std::string grammar_source(const Form& form, GrammarUse use) {
  return SourceWriter(form, use).whole();
}

}  // namespace tempter::custom
