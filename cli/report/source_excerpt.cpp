#include "cli/report/source_excerpt.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <set>

#include "base/encoding.h"

namespace tempter {
namespace {

constexpr std::size_t kMostLinesMarked = 5;
constexpr int kLinesAround = 2;
constexpr std::size_t kMostBytesOfALine = 300;

std::string quoted_line(const std::vector<std::string>& source, int number) {
  if (number < 1 || number > std::ssize(source)) return "";
  return abbreviated(source[static_cast<std::size_t>(number) - 1], kMostBytesOfALine);
}

}  // namespace

std::vector<ShownLine> source_excerpt(const std::vector<std::string>& source,
                                      std::vector<int> lines) {
  const int last = static_cast<int>(source.size());
  std::erase_if(lines, [&](int line) { return line < 1 || line > last; });
  lines.resize(std::min(lines.size(), kMostLinesMarked));
  std::set<int> numbers;
  for (const int line : lines) {
    const int end = std::min(last, line + kLinesAround);
    for (int near = std::max(1, line - kLinesAround); near <= end; ++near) numbers.insert(near);
  }
  std::vector<ShownLine> shown;
  shown.reserve(numbers.size());
  for (const int number : numbers) {
    shown.push_back({number, quoted_line(source, number), std::ranges::count(lines, number) > 0});
  }
  return shown;
}

std::vector<ShownLine> moved_left(std::vector<ShownLine> lines) {
  std::size_t shared = SIZE_MAX;
  for (const ShownLine& line : lines) shared = std::min(shared, line.text.find_first_not_of(" \t"));
  for (ShownLine& line : lines) line.text.erase(0, shared);
  return lines;
}

std::string changed_lines_text(const std::vector<std::string>& source,
                               const std::vector<LineChange>& changes) {
  std::vector<ShownLine> lines;
  std::vector<std::string> openings;
  int next = changes.empty() ? 0 : changes[0].first;
  for (const LineChange& change : changes) {
    const std::size_t first = openings.size();
    for (int line = change.first; line < change.first + change.removed; ++line) {
      lines.push_back({.text = quoted_line(source, line)});
      openings.emplace_back("-");
    }
    for (const std::string& added : change.added) {
      lines.push_back({.text = abbreviated(added, kMostBytesOfALine)});
      openings.emplace_back("+");
    }
    if (change.first != next && first < openings.size()) openings[first].insert(0, "...\n");
    next = change.first + change.removed;
  }
  lines = moved_left(std::move(lines));
  std::string text;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    text += fmt::format("{}  {}\n", openings[index], lines[index].text);
  }
  return text;
}

std::vector<int> changed_line_numbers(const std::vector<LineChange>& changes) {
  std::vector<int> numbers;
  int next = changes.empty() ? 0 : changes[0].first;
  int shift = 0;
  for (const LineChange& change : changes) {
    const int added = static_cast<int>(change.added.size());
    if (change.first != next && change.removed + added > 0) numbers.push_back(0);
    for (int line = 0; line < change.removed; ++line) numbers.push_back(change.first + line);
    for (int line = 0; line < added; ++line) numbers.push_back(change.first + shift + line);
    next = change.first + change.removed;
    shift += added - change.removed;
  }
  return numbers;
}

}  // namespace tempter
