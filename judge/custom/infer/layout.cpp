#include "judge/custom/infer/layout.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <map>

#include "base/scan.h"

namespace tempter::custom {
namespace {

constexpr std::size_t kMostRows = 10;
constexpr std::size_t kMostColumns = 12;
/// Bounds the search, in lines read.
constexpr std::size_t kMostWork = 500'000;

// What each feature adds to a description. Those that fit any input cost most.
constexpr double kCostOfARow = 1;
constexpr double kCostOfAColumn = 0.5;
constexpr double kCostOfACount = 0.9;
constexpr double kCostOfAnOffset = 0.7;
constexpr double kCostOfACountedGroup = 1.5;
constexpr double kCostOfATerminatedGroup = 3;
constexpr double kCostOfAnOpenGroup = 8;
constexpr double kCostOfAFreeList = 12;

using Tokens = std::vector<std::string_view>;
using Lines = std::vector<Tokens>;

Lines lines_of(std::string_view text) {
  Lines lines;
  for (const std::string_view line : split(text, "\n")) {
    lines.push_back(split(line, " "));
    if (line.ends_with(' ')) lines.back().emplace_back();
  }
  return lines;
}

double cost_of(const std::optional<CountSource>& count) {
  return !count ? 0 : kCostOfACount + (count->offset != 0 ? kCostOfAnOffset : 0);
}

double cost_of(const Layout& layout) {
  double cost = 0;
  for (const Row& row : layout.rows) {
    cost += kCostOfARow + kCostOfAColumn * static_cast<double>(row.columns) + cost_of(row.times) +
            cost_of(row.list_length) + (row.has_list && !row.list_length ? kCostOfAFreeList : 0) -
            (row.ends_with_blank ? 0.1 : 0);
  }
  if (!layout.group_start) return cost;
  if (layout.group_times) return cost + kCostOfACountedGroup;
  return cost + (layout.terminator.empty() ? kCostOfAnOpenGroup : kCostOfATerminatedGroup);
}

class LineWalker {
 public:
  using Visit = std::function<void(std::size_t, const SeenRows&)>;

  LineWalker(const Layout& layout, const Lines& lines, const Visit& visit = {})
      : layout_(layout), lines_(lines), visit_(visit), seen_(layout.rows.size()) {}

  /// With a group, only its first round.
  bool fits_beginning() { return walk(1); }
  bool fits_whole() { return walk(SIZE_MAX) && next_ == lines_.size(); }
  std::size_t lines_read() const { return next_; }

 private:
  std::optional<std::size_t> value_of(const CountSource& count) const {
    if (count.column >= seen_[count.row].size()) return std::nullopt;
    const std::string_view token = seen_[count.row][count.column];
    int value = -1;
    if (token.size() < 9 && is_plain_integer(token)) {
      std::from_chars(token.data(), token.data() + token.size(), value);
    }
    if (value < 0 || value + count.offset < 0) return std::nullopt;
    return value + count.offset;
  }

  bool walk(std::size_t most_rounds) {
    const std::size_t start = layout_.group_start.value_or(layout_.rows.size());
    if (!take_rows(0, start)) return false;
    if (!layout_.group_start) return true;
    const std::optional<std::size_t> times =
        layout_.group_times ? value_of(*layout_.group_times) : SIZE_MAX;
    if (!times) return false;
    for (std::size_t round = 0; round < std::min(*times, most_rounds); ++round) {
      if (!layout_.group_times && next_ == lines_.size()) break;
      const std::size_t before = next_;
      if (!take_rows(start, layout_.rows.size()) || (next_ == before && most_rounds > 1))
        return false;
    }
    return true;
  }

  bool take_rows(std::size_t first, std::size_t end) {
    for (std::size_t index = first; index < end; ++index) {
      const Row& row = layout_.rows[index];
      const std::optional<std::size_t> times = row.times ? value_of(*row.times) : 1;
      if (!times) return false;
      for (std::size_t time = 0; time < *times; ++time) {
        if (!take_line(index)) return false;
      }
    }
    return true;
  }

  bool take_line(std::size_t index) {
    if (next_ == lines_.size()) return false;
    const Row& row = layout_.rows[index];
    Tokens& tokens = seen_[index] = lines_[next_++];
    if (row.ends_with_blank) {
      if (tokens.empty() || !tokens.back().empty()) return false;
      tokens.pop_back();
    }
    if (tokens.size() < row.columns) return false;
    const std::size_t listed = tokens.size() - row.columns;
    if (row.list_length ? value_of(*row.list_length) != listed : listed > 0 && !row.has_list) {
      return false;
    }
    if (visit_) visit_(index, seen_);
    return true;
  }

  const Layout& layout_;
  const Lines& lines_;
  Visit visit_;
  SeenRows seen_;
  std::size_t next_ = 0;
};

class LayoutSearch {
 public:
  explicit LayoutSearch(std::vector<Lines> samples) : samples_(std::move(samples)) {}

  /// Keeps in `best` the cheapest layout that begins like `start` and fits, if that is cheaper.
  void extend(const Layout& start, std::optional<Layout>& best) {
    consider(start, best);
    while (!waiting_.empty() && work_ < kMostWork) {
      const auto cheapest = waiting_.extract(waiting_.begin());
      if (best && cheapest.key() >= cost_of(*best)) return;
      const auto& [layout, next_line] = cheapest.mapped();
      for (const Layout& longer : longer_layouts(layout, *next_line)) consider(longer, best);
    }
  }

 private:
  void consider(const Layout& layout, std::optional<Layout>& best) {
    if (best && cost_of(layout) >= cost_of(*best)) return;
    bool fits_all = layout.terminator.empty() || (layout.group_start && !layout.group_times);
    const Tokens* next_line = nullptr;
    for (const Lines& lines : samples_) {
      LineWalker beginning(layout, lines);
      LineWalker whole(layout, lines);
      const bool begins_alike = beginning.fits_beginning();
      fits_all = fits_all && begins_alike && whole.fits_whole();
      work_ += 1 + beginning.lines_read() + whole.lines_read();
      if (!begins_alike) return;
      if (beginning.lines_read() < lines.size()) next_line = &lines[beginning.lines_read()];
    }
    if (fits_all) {
      best = layout;
    } else if (next_line && layout.rows.size() < kMostRows) {
      waiting_.emplace(cost_of(layout), std::pair(layout, next_line));
    }
  }

  static std::vector<std::optional<CountSource>> counts_in(const Layout& layout) {
    std::vector<std::optional<CountSource>> counts;
    for (const int offset : {0, -1, 1}) {
      for (std::size_t row = layout.rows.size(); row-- > 0;) {
        if (layout.rows[row].times) continue;
        for (std::size_t column = 0; column < layout.rows[row].columns; ++column) {
          counts.emplace_back(CountSource{row, column, offset});
        }
      }
    }
    return counts;
  }

  static std::vector<Row> shapes_for(const Layout& layout, const Tokens& line) {
    std::vector<Row> shapes;
    for (const bool blank : {true, false}) {
      if (blank && (line.empty() || !line.back().empty())) continue;
      const std::size_t tokens = line.size() - (blank ? 1 : 0);
      for (const auto& count : counts_in(layout)) shapes.push_back({{}, 0, true, count, blank});
      for (std::size_t columns = 1; columns <= std::min<std::size_t>(2, tokens); ++columns) {
        shapes.push_back({{}, columns, true, CountSource{layout.rows.size(), columns - 1}, blank});
      }
      if (tokens <= kMostColumns) shapes.push_back({{}, tokens, false, {}, blank});
    }
    shapes.push_back({{}, 0, true, {}, false});
    return shapes;
  }

  static std::vector<Layout> longer_layouts(const Layout& layout, const Tokens& line) {
    std::vector<Layout> longer;
    std::vector<std::optional<CountSource>> counts = counts_in(layout);
    counts.emplace_back();
    for (const auto& times : counts) {
      for (Row row : shapes_for(layout, line)) {
        row.times = times;
        longer.emplace_back(layout).rows.push_back(row);
      }
      if (layout.group_start || (times && times->offset != 0)) continue;
      Layout& grouped = longer.emplace_back(layout);
      grouped.group_start = layout.rows.size();
      grouped.group_times = times;
    }
    return longer;
  }

  std::vector<Lines> samples_;
  std::size_t work_ = 0;
  /// Beginnings that fit, by their cost, each with a line that comes next.
  std::multimap<double, std::pair<Layout, const Tokens*>> waiting_;
};

std::string shared_terminator(std::span<const std::string> samples) {
  const std::string_view first = samples[0];
  const std::string last(first.substr(first.substr(0, first.size() - 1).rfind('\n') + 1));
  const auto ends_so = [&](const std::string& sample) { return sample.ends_with("\n" + last); };
  const bool is_zeros =
      last.starts_with('0') && last.find_first_not_of("0 \n") == std::string::npos;
  return is_zeros && std::ranges::all_of(samples, ends_so) ? last : "";
}

}  // namespace

bool is_plain_integer(std::string_view token) {
  if (token == "0") return true;
  if (token.starts_with('-')) token.remove_prefix(1);
  return !token.empty() && token[0] != '0' &&
         token.find_first_not_of("0123456789") == std::string_view::npos;
}

std::optional<Layout> infer_layout(std::span<const std::string> samples) {
  if (samples.empty()) return std::nullopt;
  std::optional<Layout> best;
  const auto search = [&](const Layout& start) {
    std::vector<Lines> all;
    for (const std::string_view sample : samples) {
      all.push_back(lines_of(sample.substr(0, sample.size() - start.terminator.size())));
    }
    LayoutSearch(std::move(all)).extend(start, best);
  };
  // Lines of any tokens fit anything, and give the search a cost to beat.
  search({{{.has_list = true}}, 0});
  search({});
  if (const std::string last = shared_terminator(samples); !last.empty())
    search({.terminator = last});
  return best;
}

bool for_each_line(const Layout& layout, std::string_view sample,
                   const std::function<void(std::size_t, const SeenRows&)>& visit) {
  if (!sample.ends_with(layout.terminator)) return false;
  const Lines lines = lines_of(sample.substr(0, sample.size() - layout.terminator.size()));
  return LineWalker(layout, lines, visit).fits_whole();
}

}  // namespace tempter::custom
