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
constexpr std::size_t kMostKinds = 10;
/// Layouts that cost this much more than the best are not worth a trial.
constexpr double kCostOfADoubt = 4.5;
/// Of the samples, summed over the layouts that are put forward.
constexpr std::size_t kMostBytesWeighed = 300'000;
constexpr std::size_t kMostLayouts = 300;

// What each feature adds to a description. Those that fit any input cost most.
constexpr double kCostOfARow = 1;
constexpr double kCostOfAColumn = 0.5;
constexpr double kCostOfACount = 0.9;
constexpr double kCostOfAnOffset = 0.7;
constexpr double kCostOfACountedGroup = 1.5;
constexpr double kCostOfATerminatedGroup = 1.9;
constexpr double kCostOfAConstant = 3.4;
constexpr double kCostOfKinds = 3.2;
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
  if (!count) return 0;
  if (count->is_constant()) return kCostOfAConstant;
  return kCostOfACount + (count->offset > 0 ? kCostOfAnOffset : 0) +
         (count->offset != 0 ? kCostOfAnOffset : 0) +
         (count->offset > 0 || count->factor > 1 ? kCostOfAnOffset : 0) +
         (count->factor > 1 ? kCostOfAnOffset : 0);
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
    if (count.is_constant()) return count.offset;
    if (count.column >= seen_[count.row].size()) return std::nullopt;
    const std::string_view token = seen_[count.row][count.column];
    int value = -1;
    if (token.size() < 9 && is_plain_integer(token)) {
      std::from_chars(token.data(), token.data() + token.size(), value);
    }
    if (value < 0 || value + count.offset < 0) return std::nullopt;
    return count.factor * value + count.offset;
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
    if (row.list_length ? value_of(*row.list_length) != listed
                        : listed > 0 && !row.has_list && !row.has_kinds) {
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

using Layouts = std::multimap<double, Layout>;

/// Fills in the kinds of its rows. False if a line's first token does not tell its length.
bool learn_kinds(Layout& layout, const std::vector<Lines>& samples) {
  bool is_steady = true;
  const auto note = [&](std::size_t index, const SeenRows& seen) {
    Row& row = layout.rows[index];
    if (!row.has_kinds) return;
    const std::size_t further = seen[index].size() - 1;
    is_steady = is_steady && row.kinds.emplace(seen[index][0], further).first->second == further &&
                row.kinds.size() <= kMostKinds;
  };
  for (const Lines& lines : samples) LineWalker(layout, lines, note).fits_whole();
  const auto are_names = [](const Row& row) {
    const auto numbers = std::ranges::count_if(
        row.kinds, [](const auto& kind) { return is_plain_integer(kind.first); });
    const auto digits = std::ranges::count_if(
        row.kinds, [](const auto& kind) { return has_text("0 1 2 3 4 5 6", kind.first); });
    const bool has_several_lengths = std::ranges::any_of(
        row.kinds, [&](const auto& kind) { return kind.second != row.kinds.begin()->second; });
    return !row.has_kinds ||
           (has_several_lengths && (numbers == 0 || digits == std::ssize(row.kinds)));
  };
  return is_steady && std::ranges::all_of(layout.rows, are_names);
}

class LayoutSearch {
 public:
  LayoutSearch(std::vector<Lines> samples, Layouts& found)
      : samples_(std::move(samples)), found_(found) {}

  /// Adds the cheap layouts that begin like `start` and fit.
  void extend(const Layout& start) {
    consider(start);
    while (!waiting_.empty() && work_ < kMostWork) {
      const auto cheapest = waiting_.extract(waiting_.begin());
      if (is_too_costly(cheapest.key() + kCostOfARow)) return;
      const auto& [layout, next] = cheapest.mapped();
      for (const Layout& longer : longer_layouts(layout, next)) consider(longer);
    }
  }

 private:
  bool is_too_costly(double cost) const {
    return !found_.empty() && cost > found_.begin()->first + kCostOfADoubt;
  }

  void consider(Layout layout) {
    if (is_too_costly(cost_of(layout))) return;
    bool fits_all = layout.terminator.empty() || (layout.group_start && !layout.group_times);
    std::span<const Tokens> next;
    for (const Lines& lines : samples_) {
      LineWalker beginning(layout, lines);
      LineWalker whole(layout, lines);
      const bool begins_alike = beginning.fits_beginning();
      fits_all = fits_all && begins_alike && whole.fits_whole();
      work_ += 1 + beginning.lines_read() + whole.lines_read();
      if (!begins_alike) return;
      if (beginning.lines_read() < lines.size())
        next = std::span(lines).subspan(beginning.lines_read());
    }
    if (fits_all) {
      if (learn_kinds(layout, samples_)) found_.emplace(cost_of(layout), std::move(layout));
    } else if (!next.empty() && layout.rows.size() < kMostRows) {
      waiting_.emplace(cost_of(layout), std::pair(layout, next));
    }
  }

  static CountSource constant(std::size_t value) {
    return {.offset = static_cast<int>(value), .factor = 0};
  }

  static std::vector<std::optional<CountSource>> counts_in(const Layout& layout) {
    std::vector<std::optional<CountSource>> counts;
    for (const auto& [factor, offset] : {std::pair(1, 0), {1, -1}, {1, 1}, {2, 0}}) {
      for (std::size_t row = layout.rows.size(); row-- > 0;) {
        if (layout.rows[row].times) continue;
        for (std::size_t column = 0; column < layout.rows[row].columns; ++column) {
          counts.emplace_back(CountSource{row, column, offset, factor});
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
      if (tokens > kMostColumns / 2) shapes.push_back({{}, 0, true, constant(tokens), blank});
    }
    shapes.push_back({.has_list = true});
    shapes.push_back({.columns = 1, .has_kinds = true});
    return shapes;
  }

  static std::vector<Layout> longer_layouts(const Layout& layout, std::span<const Tokens> next) {
    std::vector<Layout> longer;
    std::vector<std::optional<CountSource>> counts = counts_in(layout);
    counts.emplace_back();
    const auto unlike = std::ranges::find_if(
        next, [&](const Tokens& line) { return line.size() != next[0].size(); });
    const auto alike = static_cast<std::size_t>(unlike - next.begin());
    // The lines that are alike may be those of several tests.
    for (std::size_t tests = 1; tests <= (layout.group_start ? kMostKinds : 1) && alike > 2 * tests;
         ++tests) {
      if (alike % tests == 0) counts.emplace_back(constant(alike / tests));
    }
    for (const auto& times : counts) {
      for (Row row : shapes_for(layout, next[0])) {
        row.times = times;
        if (!row.has_kinds || times || layout.group_start)
          longer.emplace_back(layout).rows.push_back(row);
      }
      if (layout.group_start || (times && (times->offset != 0 || times->factor != 1))) continue;
      Layout& grouped = longer.emplace_back(layout);
      grouped.group_start = layout.rows.size();
      grouped.group_times = times;
    }
    return longer;
  }

  std::vector<Lines> samples_;
  Layouts& found_;
  std::size_t work_ = 0;
  /// Beginnings that fit, by their cost, each with the lines that come next in one sample.
  std::multimap<double, std::pair<Layout, std::span<const Tokens>>> waiting_;
};

std::string shared_terminator(std::span<const std::string> samples) {
  const std::string_view first = samples[0];
  const std::string last(first.substr(first.substr(0, first.size() - 1).rfind('\n') + 1));
  const auto ends_so = [&](const std::string& sample) { return sample.ends_with("\n" + last); };
  const auto is_a_mark = [](std::string_view token) {
    return std::ranges::count(split("0 0.0 -1 -1.0 # . * $ end END *** EOI", " "), token) > 0;
  };
  const std::vector<std::string_view> tokens = split(trimmed(last), " ");
  return !tokens.empty() && std::ranges::all_of(tokens, is_a_mark) &&
                 std::ranges::all_of(samples, ends_so)
             ? last
             : "";
}

/// Queries of several kinds may all have one length. Their kind is then a word that comes again,
/// or a small number in lines that follow the data.
void split_into_kinds(Layout& layout, std::span<const std::string> samples) {
  for (std::size_t index = 0; index < layout.rows.size(); ++index) {
    Row& row = layout.rows[index];
    if (!row.times || row.has_list || row.columns < 2 || row.columns > kMostColumns / 2) continue;
    decltype(row.kinds) kinds;
    std::size_t lines = 0;
    for (const std::string& sample : samples) {
      for_each_line(layout, sample, [&](std::size_t at, const SeenRows& seen) {
        if (at != index) return;
        kinds.emplace(seen[at][0], row.columns - 1);
        ++lines;
      });
    }
    const bool follows_data =
        index > 0 && (layout.rows[index - 1].has_list || layout.rows[index - 1].times);
    const auto names_a_kind = [&](const auto& kind) {
      return is_plain_integer(kind.first)
                 ? follows_data && row.columns > 2 && has_text("0 1 2 3", kind.first)
                 : true;
    };
    if (kinds.size() < 2 || kinds.size() > 4 || lines <= kinds.size() ||
        !std::ranges::all_of(kinds, names_a_kind))
      continue;
    row = {.times = row.times,
           .columns = 1,
           .ends_with_blank = row.ends_with_blank,
           .has_kinds = true,
           .kinds = kinds};
  }
}

}  // namespace

double cost_of(const Layout& layout) {
  double cost = 0;
  for (const Row& row : layout.rows) {
    cost += kCostOfARow + kCostOfAColumn * static_cast<double>(row.columns) + cost_of(row.times) +
            cost_of(row.list_length) + (row.has_list && !row.list_length ? kCostOfAFreeList : 0) -
            (row.ends_with_blank ? 0.1 : 0) + (row.has_kinds ? kCostOfKinds : 0);
  }
  if (!layout.group_start) return cost;
  if (layout.group_times) return cost + kCostOfACountedGroup;
  return cost + (layout.terminator.empty()
                     ? kCostOfAnOpenGroup
                     : kCostOfATerminatedGroup * (layout.group_start > 0 ? 3 : 1));
}

bool is_plain_integer(std::string_view token) {
  if (token == "0") return true;
  if (token.starts_with('-')) token.remove_prefix(1);
  return !token.empty() && token[0] != '0' &&
         token.find_first_not_of("0123456789") == std::string_view::npos;
}

std::vector<Layout> infer_layouts(std::span<const std::string> samples) {
  if (samples.empty()) return {};
  const Layout any_lines{{{.has_list = true}}, 0};
  Layouts found{{cost_of(any_lines), any_lines}};
  const auto search = [&](const Layout& start) {
    std::vector<Lines> all;
    for (const std::string_view sample : samples)
      all.push_back(lines_of(sample.substr(0, sample.size() - start.terminator.size())));
    LayoutSearch(std::move(all), found).extend(start);
  };
  search({});
  if (const std::string last = shared_terminator(samples); !last.empty())
    search({.terminator = last});
  std::vector<Layout> layouts;
  std::size_t bytes = 0;
  for (auto& [cost, layout] : found) {
    if (cost > found.begin()->first + kCostOfADoubt || layouts.size() == kMostLayouts) break;
    if (bytes > kMostBytesWeighed) break;
    for (const std::string& sample : samples) bytes += sample.size();
    split_into_kinds(layouts.emplace_back(std::move(layout)), samples);
  }
  layouts.push_back(any_lines);
  return layouts;
}

bool for_each_line(const Layout& layout, std::string_view sample,
                   const std::function<void(std::size_t, const SeenRows&)>& visit) {
  if (!sample.ends_with(layout.terminator)) return false;
  const Lines lines = lines_of(sample.substr(0, sample.size() - layout.terminator.size()));
  return LineWalker(layout, lines, visit).fits_whole();
}

}  // namespace tempter::custom
