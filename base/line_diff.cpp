#include "base/line_diff.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>

#include "base/errors.h"
#include "base/scan.h"

namespace tempter {
namespace {

using LineSpan = std::span<const std::string_view>;

constexpr std::size_t kDiffContextLines = 3;
/// Beyond this the table takes too much memory, and all between the first and the last difference
/// counts as changed. It is reached when they are 4,096 lines apart.
constexpr std::size_t kMaxDiffTableCells = std::size_t{1} << 24;

/// Lines [old_begin, old_end) give way to [new_begin, new_end), counted from 0.
struct DiffBlock {
  std::size_t old_begin, old_end, new_begin, new_end;
};

/// By the longest common subsequence. Both spans begin at line `offset`.
std::vector<DiffBlock> blocks_by_table(LineSpan before, LineSpan after, std::size_t offset) {
  const std::size_t width = after.size() + 1;
  std::vector<std::uint16_t> table((before.size() + 1) * width);
  const auto common = [&](std::size_t row, std::size_t column) -> std::uint16_t& {
    return table[row * width + column];
  };
  for (std::size_t row = before.size(); row-- > 0;) {
    for (std::size_t column = after.size(); column-- > 0;) {
      common(row, column) = before[row] == after[column]
                                ? static_cast<std::uint16_t>(common(row + 1, column + 1) + 1)
                                : std::max(common(row + 1, column), common(row, column + 1));
    }
  }
  std::vector<DiffBlock> blocks;
  bool in_block = false;
  for (std::size_t row = 0, column = 0; row < before.size() || column < after.size();) {
    const bool both_left = row < before.size() && column < after.size();
    if (both_left && before[row] == after[column]) {
      ++row;
      ++column;
      in_block = false;
      continue;
    }
    if (!in_block) blocks.push_back({offset + row, 0, offset + column, 0});
    in_block = true;
    const bool removes =
        both_left ? common(row + 1, column) >= common(row, column + 1) : row < before.size();
    ++(removes ? row : column);
    blocks.back().old_end = offset + row;
    blocks.back().new_end = offset + column;
  }
  return blocks;
}

std::vector<DiffBlock> differing_blocks(LineSpan before, LineSpan after) {
  std::size_t offset = 0;
  for (; !before.empty() && !after.empty() && before.front() == after.front(); ++offset) {
    before = before.subspan(1);
    after = after.subspan(1);
  }
  while (!before.empty() && !after.empty() && before.back() == after.back()) {
    before = before.first(before.size() - 1);
    after = after.first(after.size() - 1);
  }
  if (before.size() * after.size() > kMaxDiffTableCells) {
    return {{offset, offset + before.size(), offset, offset + after.size()}};
  }
  return blocks_by_table(before, after, offset);
}

std::vector<std::string_view> lines_with_ends(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

/// `patch` reads a name up to the first blank, unless it is quoted as in C.
std::string name_for_patch(std::string_view name) {
  std::string escaped;
  for (const char letter : name) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain = byte >= ' ' && byte != 0x7F && letter != '"' && letter != '\\';
    escaped += is_plain ? std::string(1, letter) : fmt::format("\\{:03o}", byte);
  }
  return escaped == name && !has_text(name, " ") ? escaped : '"' + escaped + '"';
}

std::string hunk_range(std::size_t begin, std::size_t end) {
  return fmt::format("{},{}", begin == end ? begin : begin + 1, end - begin);
}

std::string hunk_text(LineSpan before, LineSpan after, std::span<const DiffBlock> blocks) {
  const std::size_t above = std::min(kDiffContextLines, blocks.front().old_begin);
  const std::size_t below = std::min(kDiffContextLines, before.size() - blocks.back().old_end);
  std::size_t at = blocks.front().old_begin - above;
  std::string text =
      fmt::format("@@ -{} +{} @@\n", hunk_range(at, blocks.back().old_end + below),
                  hunk_range(blocks.front().new_begin - above, blocks.back().new_end + below));
  const auto add = [&](char sign, LineSpan lines, std::size_t begin, std::size_t end) {
    for (const std::string_view line : lines.subspan(begin, end - begin)) {
      text.append(1, sign).append(line);
      if (!line.ends_with('\n')) text += "\n\\ No newline at end of file\n";
    }
  };
  for (const DiffBlock& block : blocks) {
    add(' ', before, at, block.old_begin);
    add('-', before, block.old_begin, block.old_end);
    add('+', after, block.new_begin, block.new_end);
    at = block.old_end;
  }
  add(' ', before, at, at + below);
  return text;
}

}  // namespace

std::vector<LineChange> changed_lines(std::string_view before, std::string_view after) {
  const std::vector<std::string_view> new_lines = split(after, "\n");
  std::vector<LineChange> changes;
  for (const DiffBlock& block : differing_blocks(split(before, "\n"), new_lines)) {
    const LineSpan added =
        LineSpan(new_lines).subspan(block.new_begin, block.new_end - block.new_begin);
    changes.push_back({static_cast<int>(block.old_begin) + 1,
                       static_cast<int>(block.old_end - block.old_begin),
                       {added.begin(), added.end()}});
  }
  return changes;
}

std::string with_changes(std::string_view text, const std::vector<LineChange>& changes) {
  std::multimap<std::pair<int, int>, LineChange> in_order;
  for (const LineChange& change : changes)
    in_order.emplace(std::pair(change.first, change.removed), change);
  const std::vector<std::string_view> lines = split(text, "\n");
  const int count = static_cast<int>(lines.size());
  in_order.emplace(std::pair(count + 1, 0), LineChange{count + 1, 0, {}});
  std::string changed;
  int next = 1;
  for (const auto& [place, change] : in_order) {
    if (change.first < next || change.removed < 0 || change.first + change.removed > count + 1) {
      throw HarnessError("a change at line {} overlaps another or the end", change.first);
    }
    for (; next < change.first; ++next) changed.append(lines[next - 1]).append("\n");
    for (const std::string& line : change.added) changed.append(line).append("\n");
    next += change.removed;
  }
  return changed;
}

std::string unified_diff(std::string_view name, std::string_view before, std::string_view after) {
  const std::vector<std::string_view> old_lines = lines_with_ends(before);
  const std::vector<std::string_view> new_lines = lines_with_ends(after);
  const std::vector<DiffBlock> blocks = differing_blocks(old_lines, new_lines);
  if (blocks.empty()) return "";
  std::string diff = fmt::format("--- {0}\n+++ {0}\n", name_for_patch(name));
  for (std::size_t first = 0, end = 1; first < blocks.size(); first = end++) {
    while (end < blocks.size() &&
           blocks[end].old_begin - blocks[end - 1].old_end <= 2 * kDiffContextLines) {
      ++end;
    }
    diff += hunk_text(old_lines, new_lines, std::span(blocks).subspan(first, end - first));
  }
  return diff;
}

}  // namespace tempter
