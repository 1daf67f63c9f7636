// Works out from a few inputs which of their numbers count lines or tokens. Of the layouts that fit
// them all, it takes the one that is shortest to describe.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tempter::custom {

/// A token of an earlier row that stands once, or of the same row.
struct CountSource {
  std::size_t row = 0;
  std::size_t column = 0;
  int offset = 0;
};

/// One line, or several alike.
struct Row {
  std::optional<CountSource> times;
  std::size_t columns = 0;
  /// After its columns it may have a list, whose length is counted or free.
  bool has_list = false;
  std::optional<CountSource> list_length;
  bool ends_with_blank = false;
};

struct Layout {
  std::vector<Row> rows;
  /// The rows from here on repeat, as often as `group_times` says or else to the end.
  std::optional<std::size_t> group_start;
  std::optional<CountSource> group_times;
  /// A last line of zeros that ends the group. May be empty.
  std::string terminator;
};

/// Nothing if no layout fits, as for text without a final line break.
std::optional<Layout> infer_layout(std::span<const std::string> samples);

/// For each row, the tokens of its latest line.
using SeenRows = std::vector<std::vector<std::string_view>>;

/// Calls `visit(row, seen)` for each line of `sample`. False if the sample does not fit.
bool for_each_line(const Layout& layout, std::string_view sample,
                   const std::function<void(std::size_t row, const SeenRows& seen)>& visit);

/// What a grammar calls the token in this place.
inline std::string field_name(std::size_t row, std::size_t column) {
  return "r" + std::to_string(row) + "c" + std::to_string(column);
}

/// As INT reads one.
bool is_plain_integer(std::string_view token);

}  // namespace tempter::custom
