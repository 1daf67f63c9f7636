// Works out from a few inputs which of their numbers count lines or tokens. Of the layouts that fit
// them all, it prefers those that are shortest to describe.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tempter::custom {

/// `factor` times a token, plus `offset`. The token is of an earlier row that stands once, or of
/// the same row.
struct CountSource {
  std::size_t row = 0;
  std::size_t column = 0;
  int offset = 0;
  int factor = 1;

  bool is_constant() const { return factor == 0; }
};

/// One line, or several alike.
struct Row {
  std::optional<CountSource> times;
  std::size_t columns = 0;
  /// After its columns it may have a list, whose length is counted or free.
  bool has_list = false;
  std::optional<CountSource> list_length;
  bool ends_with_blank = false;
  /// Its one column names a kind of line, such as a query. Each kind has so many further tokens.
  bool has_kinds = false;
  std::map<std::string, std::size_t, std::less<>> kinds;
};

struct Layout {
  std::vector<Row> rows;
  /// The rows from here on repeat, as often as `group_times` says or else to the end.
  std::optional<std::size_t> group_start;
  std::optional<CountSource> group_times;
  /// A last line, such as one of zeros, that ends the group. May be empty.
  std::string terminator;

  bool fits_any_text() const {
    return group_start == 0 && terminator.empty() && rows.size() == 1 && rows[0].has_list &&
           !rows[0].list_length;
  }
};

/// The length of its description, in rows.
double cost_of(const Layout& layout);

/// The cheapest first. The last fits any text.
std::vector<Layout> infer_layouts(std::span<const std::string> samples);

/// For each row, the tokens of its latest line.
using SeenRows = std::vector<std::vector<std::string_view>>;

/// Calls `visit(row, seen)` for each line of `sample`. False if the sample does not fit.
bool for_each_line(const Layout& layout, std::string_view sample,
                   const std::function<void(std::size_t row, const SeenRows& seen)>& visit);

/// As INT reads one.
bool is_plain_integer(std::string_view token);

}  // namespace tempter::custom
