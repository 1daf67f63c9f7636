#include "judge/custom/infer/sightings.h"

#include <utility>

namespace tempter::custom {
namespace {

/// For one line of `row`. `line` and `run` number that line, and its run of like lines.
void add_sightings(std::vector<Sightings>& all, const Form& form, std::size_t row,
                   const SeenRows& seen, std::size_t line, std::size_t run) {
  std::vector<std::string_view> earlier;
  for (std::size_t at = 0; at < all.size() && form.fields[at].row <= row; ++at) {
    const Field& field = form.fields[at];
    const std::vector<std::string_view>& tokens = seen[field.row];
    const bool is_here = field.row == row && (!field.line_kind || *field.line_kind == tokens[0]);
    const std::size_t end = field.is_list ? tokens.size() : field.column + 1;
    for (std::size_t place = field.column; is_here && place < end; ++place)
      all[at].push_back({tokens[place], place > 0 ? tokens[place - 1] : "",
                         field.is_list ? line : run, run, earlier});
    if (form.stands_once(field)) earlier.push_back(tokens[field.column]);
  }
}

}  // namespace

std::vector<Sightings> sightings_of(const Form& form, std::span<const std::string> samples) {
  std::vector<Sightings> all(form.fields.size());
  std::size_t lines = 0;
  std::size_t runs = 0;
  for (const std::string& sample : samples) {
    std::size_t last_row = SIZE_MAX;
    for_each_line(form.layout, sample, [&](std::size_t row, const SeenRows& seen) {
      ++lines;
      if (std::exchange(last_row, row) != row || !form.layout.rows[row].times) ++runs;
      add_sightings(all, form, row, seen, lines, runs);
    });
  }
  return all;
}

}  // namespace tempter::custom
