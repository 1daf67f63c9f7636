#include "judge/intake/excerpts.h"

#include <algorithm>
#include <optional>

#include "base/encoding.h"
#include "base/scan.h"
#include "judge/intake/bare_programs.h"
#include "judge/intake/content.h"
#include "judge/intake/margins.h"
#include "judge/intake/source_code.h"

namespace tempter {
namespace {

struct Fence {
  /// What stands before it, in a list or a quotation.
  std::string_view margin;
  std::string_view marks;
  std::string_view label;
};

std::optional<Fence> fence_of(std::string_view line) {
  constexpr std::size_t kFewestMarks = 3;
  const std::size_t begin = line.find_first_not_of(" \t>");
  if (begin == std::string_view::npos) return std::nullopt;
  const std::string_view rest = line.substr(begin);
  const std::string_view marks = rest.substr(0, rest.find_first_not_of(rest[0] == '~' ? '~' : '`'));
  const std::string_view label = trimmed(rest.substr(marks.size()));
  if (marks.size() < kFewestMarks || has_text(label, "`")) return std::nullopt;
  return Fence{line.substr(0, begin), marks, label};
}

struct TextBlock {
  /// The index in the file of the first of `lines`.
  std::size_t begin = 0;
  TextLines lines;
  bool is_fenced = false;
};

/// The file as blocks between fences, and the stretches around them. The last may be left open.
std::vector<TextBlock> blocks_of(const SourceFile& file) {
  std::vector<TextBlock> blocks(1);
  std::optional<Fence> open;
  for (std::size_t index = 0; index < file.lines().size(); ++index) {
    std::string_view line = file.lines()[index].text;
    const std::optional<Fence> fence = fence_of(line);
    if (fence && (!open || (fence->marks.starts_with(open->marks) && fence->label.empty()))) {
      open = open ? std::nullopt : fence;
      blocks.push_back({index + 1, {}, open.has_value()});
      continue;
    }
    if (open && has_text(open->margin, ">")) {
      const std::string_view quote = open->margin.substr(0, open->margin.rfind('>') + 1);
      if (line.starts_with(quote)) line.remove_prefix(quote.size());
    }
    blocks.back().lines.push_back(line);
  }
  return blocks;
}

/// `lines` are the ends of the file's lines from index `begin` on.
FoundProgram program_at(const SourceFile& file, const SourceKinds& kinds, std::size_t begin,
                        TextLines lines) {
  strip_shared_indentation(lines);
  FoundProgram found{.excerpt = {.first_line = static_cast<int>(begin) + 1},
                     .language = kinds.by_content(joined_lines(lines))};
  for (const std::string_view code : lines) {
    const std::string& whole = file.lines()[begin++].text;
    found.excerpt.margins.push_back(whole.substr(0, whole.size() - code.size()));
  }
  return found;
}

FoundProgram program_of(const SourceFile& file, const SourceKinds& kinds, TextBlock block) {
  const bool had_numbers = strip_line_numbers(block.lines);
  FoundProgram found = program_at(file, kinds, block.begin, std::move(block.lines));
  found.is_in_text = block.is_fenced;
  found.had_line_numbers = had_numbers;
  return found;
}

TextBlock whole_text(const SourceFile& file) {
  TextBlock whole;
  for (const SourceFile::Line& line : file.lines()) whole.lines.emplace_back(line.text);
  return whole;
}

/// Whether there is more than comments outside `range`.
bool has_prose_around(TextLines lines, const LineRange& range, const SourceKind& language) {
  lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(range.begin),
              lines.begin() + static_cast<std::ptrdiff_t>(range.end));
  return !language.is_only_comments(joined_lines(lines));
}

void add_bare_programs(std::vector<FoundProgram>& programs, const SourceFile& file,
                       const SourceKinds& kinds, TextBlock block) {
  const bool is_whole = block.lines.size() == file.lines().size();
  const std::vector<bool> had_number = strip_numbered_listings(block.lines);
  for (const LineRange& range : bare_programs(block.lines, kinds)) {
    if (programs.size() > kMostProgramsInAFile) return;
    const auto begin = static_cast<std::ptrdiff_t>(range.begin);
    const auto end = static_cast<std::ptrdiff_t>(range.end);
    FoundProgram found = program_at(file, kinds, block.begin + range.begin,
                                    {block.lines.begin() + begin, block.lines.begin() + end});
    if (found.language == nullptr) continue;
    found.had_line_numbers = had_number[range.begin];
    const bool is_indented = !found.had_line_numbers && !found.excerpt.margins[0].empty();
    found.is_in_text = !is_whole || is_indented ||
                       has_prose_around(block.lines, range, *found.language) ||
                       (!found.had_line_numbers && std::ranges::count(had_number, true) > 0);
    programs.push_back(std::move(found));
  }
}

/// A fence inside a comment or a string of the program is no fence.
bool is_one_program(const SourceFile& file, const SourceKinds& kinds) {
  const TextLines lines = whole_text(file).lines;
  const std::vector<LineRange> ranges = bare_programs(lines, kinds);
  const SourceKind* language = ranges.size() == 1 ? kinds.by_content(file.text()) : nullptr;
  return language != nullptr && !has_prose_around(lines, ranges[0], *language) &&
         leading_blanks(lines[ranges[0].begin]) == 0;
}

}  // namespace

std::vector<FoundProgram> programs_in(const SourceFile& file, const SourceKinds& kinds) {
  if (is_one_program(file, kinds)) return {program_of(file, kinds, whole_text(file))};
  std::vector<FoundProgram> programs;
  for (TextBlock& block : blocks_of(file)) {
    if (block.is_fenced) {
      FoundProgram found = program_of(file, kinds, block);
      TextLines lines = block.lines;
      strip_line_numbers(lines);
      if (bare_programs(lines, kinds).size() <= 1) {
        if (found.language != nullptr) programs.push_back(std::move(found));
        continue;
      }
    }
    add_bare_programs(programs, file, kinds, std::move(block));
  }
  return programs;
}

FoundProgram stated_program(const SourceFile& file, const SourceKinds& kinds) {
  const std::vector<TextBlock> blocks = blocks_of(file);
  const bool opens_with_fence = blocks.size() > 1 && trimmed(joined_lines(blocks[0].lines)).empty();
  return program_of(file, kinds, opens_with_fence ? blocks[1] : whole_text(file));
}

FoundProgram likeliest_program(const SourceFile& file, const SourceKinds& kinds) {
  const TextBlock longest = std::ranges::max(blocks_of(file), {}, [](const TextBlock& block) {
    return block.is_fenced ? block.lines.size() : 0;
  });
  return longest.is_fenced ? program_of(file, kinds, longest) : stated_program(file, kinds);
}

std::string code_of(const SourceFile& file, const Excerpt& excerpt) {
  std::string code(static_cast<std::size_t>(excerpt.first_line - 1), '\n');
  int line = excerpt.first_line;
  for (const std::string& margin : excerpt.margins) {
    code.append(file.line(line++).substr(margin.size())) += '\n';
  }
  return code;
}

}  // namespace tempter
