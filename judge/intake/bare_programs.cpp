#include "judge/intake/bare_programs.h"

#include <algorithm>
#include <optional>

#include "base/encoding.h"
#include "base/scan.h"
#include "judge/intake/content.h"
#include "judge/intake/source_code.h"

namespace tempter {
namespace {

/// Lines of C, C++ or Java among prose, beside the same lines without their comments and literals.
class BracedText {
 public:
  explicit BracedText(const TextLines& lines)
      : lines_(lines), text_(bare_code_with_includes(joined_lines(lines))) {
    std::size_t offset = 0;
    for (const std::string_view line : lines) {
      offsets_.push_back(offset);
      offset += line.size() + 1;
    }
  }

  std::vector<LineRange> programs() const {
    std::vector<LineRange> ranges;
    for (std::size_t line = 0; line < lines_.size(); ++line) {
      if (!opens_main(line)) continue;
      const std::size_t begin = beginning(ranges.empty() ? 0 : ranges.back().end, line);
      ranges.push_back({begin, ending(begin, line)});
      line = ranges.back().end - 1;
    }
    return ranges;
  }

 private:
  std::string_view bare(std::size_t line) const {
    const std::string_view code =
        std::string_view(text_).substr(offsets_[line], lines_[line].size());
    return trimmed(code.substr(leading_blanks(code)));
  }

  /// Outside a comment or a string, only prose has a backtick.
  bool quotes_code(std::size_t line) const { return has_text(bare(line), "`"); }

  bool is_code(std::size_t line) const {
    return !quotes_code(line) &&
           is_top_level_code(lines_[line].substr(leading_blanks(lines_[line])));
  }

  int braces_opened(std::size_t line) const {
    return static_cast<int>(std::ranges::count(bare(line), '{') -
                            std::ranges::count(bare(line), '}'));
  }

  bool opens_main(std::size_t line) const {
    constexpr std::size_t kRoomForParameters = 300;
    const std::size_t at = bare(line).find("main");
    if (at == std::string_view::npos || !has_text(bare(line).substr(at), "(") ||
        quotes_code(line)) {
      return false;
    }
    // Its brace may stand on a later line, but a later main must not be taken for this one.
    const std::string_view onward =
        std::string_view(text_).substr(offsets_[line], lines_[line].size() + kRoomForParameters);
    return defines_main(onward.substr(0, onward.find("main", lines_[line].size())));
  }

  bool is_heading(std::size_t line) const {
    const std::string_view code = bare(line);
    if (code.starts_with('#')) return trimmed(code.substr(1)).starts_with("include");
    return code.ends_with(';') && (code.starts_with("import ") || code.starts_with("package "));
  }

  bool is_prose(std::size_t line) const { return !bare(line).empty() && !is_code(line); }

  /// The #include or import lines that are nearest above main, and the code that touches them.
  std::size_t beginning(std::size_t floor, std::size_t main_line) const {
    std::size_t begin = main_line;
    while (begin > floor && !is_heading(begin)) --begin;
    if (!is_heading(begin)) {
      while (begin < main_line && (bare(begin).empty() || !is_code(begin))) ++begin;
      return begin;
    }
    // An #include may stand in the middle of a program, below whole functions.
    int depth = 0;
    for (std::size_t line = begin; line-- > floor;) {
      const bool is_inside = depth < 0 || braces_opened(line) < 0;
      if (!is_inside && is_prose(line)) break;
      depth += braces_opened(line);
      if (depth >= 0 && !bare(line).empty()) begin = line;
    }
    return begin;
  }

  /// Functions may follow main, until prose or the next program does.
  std::size_t ending(std::size_t begin, std::size_t main_line) const {
    int depth = 0;
    bool has_body = false;
    std::size_t end = begin;
    for (std::size_t line = begin; line < lines_.size(); ++line) {
      if (bare(line).empty()) continue;
      if (has_body && opens_main(line)) return end_before_next(end, main_line, line);
      if (has_body && depth <= 0 && (is_prose(line) || is_heading(line))) break;
      depth += braces_opened(line);
      has_body = has_body || (line >= main_line && has_text(bare(line), "{"));
      end = line + 1;
    }
    // A comment that begins on the last line must be closed.
    if (has_text(lines_[end - 1], "/*") && !has_text(after(lines_[end - 1], "/*"), "*/")) {
      while (end < lines_.size() && !has_text(lines_[end - 1], "*/")) ++end;
    }
    return end;
  }

  /// A second main has come with no prose before it. Without headers of its own it belongs to this
  /// program, as under #ifdef or in another Java class.
  std::size_t end_before_next(std::size_t end, std::size_t main_line, std::size_t next_main) const {
    for (std::size_t line = main_line + 1; line < next_main; ++line) {
      if (is_heading(line)) return line;
    }
    int depth = 0;
    for (std::size_t line = main_line; line < lines_.size(); ++line) {
      if (line > next_main && depth <= 0 && (is_prose(line) || is_heading(line))) break;
      depth += braces_opened(line);
      if (!bare(line).empty()) end = line + 1;
    }
    return end;
  }

  const TextLines& lines_;
  std::string text_;
  std::vector<std::size_t> offsets_;
};

std::vector<LineRange> pascal_programs(const TextLines& lines) {
  std::vector<LineRange> ranges;
  std::optional<std::size_t> begin;
  for (std::size_t line = 0; line < lines.size(); ++line) {
    const std::string code = lower_case(trimmed(lines[line]));
    const std::string_view word = leading_word(code);
    const bool may_open = word == "program" || word == "uses" || word == "const" || word == "var" ||
                          word == "type" || word == "begin";
    if (!begin && (code.starts_with("{$") || (may_open && (code == word || has_text(code, ";"))))) {
      begin = line;
    }
    if (begin && code.starts_with("end.")) {
      ranges.push_back({*begin, line + 1});
      begin.reset();
    }
  }
  return ranges;
}

/// Prose that is indented less than the code, as in a post, or that is followed by new imports,
/// parts one program from the next.
std::vector<LineRange> python_programs(const TextLines& lines) {
  std::vector<LineRange> ranges;
  std::optional<std::size_t> margin;
  bool in_string = false;
  bool after_prose = false;
  for (std::size_t line = 0; line < lines.size(); ++line) {
    const std::size_t indentation = leading_blanks(lines[line]);
    const std::string_view code = trimmed(lines[line].substr(indentation));
    if (code.empty() || code.starts_with('#')) continue;
    const bool is_code =
        in_string || is_python_code(code) || (margin && indentation > *margin && !after_prose);
    if (margin && !in_string &&
        (indentation < *margin || (after_prose && leading_word(code) == "import"))) {
      margin.reset();
    }
    after_prose = !is_code;
    if (!is_code) continue;
    if (!margin) {
      if (leading_word(code).empty() && !code.starts_with(R"(""")") && !code.starts_with("'''"))
        continue;
      ranges.push_back({line, line});
      margin = indentation;
    }
    ranges.back().end = line + 1;
    for (const char* quotes : {R"(""")", "'''"}) {
      for (std::string_view rest = code; has_text(rest, quotes); rest = after(rest, quotes)) {
        in_string = !in_string;
      }
    }
  }
  return ranges;
}

}  // namespace

std::string joined_lines(const TextLines& lines) {
  std::string text;
  for (const std::string_view line : lines) text.append(line) += '\n';
  return text;
}

std::vector<LineRange> bare_programs(const TextLines& lines, const SourceKinds& kinds) {
  std::vector<LineRange> ranges = BracedText(lines).programs();
  const auto add_apart = [&](const std::vector<LineRange>& more) {
    for (const LineRange& range : more) {
      const TextLines code(lines.begin() + static_cast<std::ptrdiff_t>(range.begin),
                           lines.begin() + static_cast<std::ptrdiff_t>(range.end));
      const auto overlaps = [&](const LineRange& other) {
        return range.begin < other.end && other.begin < range.end;
      };
      if (std::ranges::none_of(ranges, overlaps) &&
          kinds.by_content(joined_lines(code)) != nullptr) {
        ranges.push_back(range);
      }
    }
  };
  add_apart(pascal_programs(lines));
  add_apart(python_programs(lines));
  std::ranges::sort(ranges, {}, &LineRange::begin);
  return ranges;
}

}  // namespace tempter
