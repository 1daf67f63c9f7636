#include "judge/custom/infer/likelihood.h"

#include <algorithm>
#include <cmath>

namespace tempter::custom {
namespace {

constexpr double kBitsOfARow = 7;
constexpr double kBitsOfLimits = 3;
/// What setters seldom write, or often do.
constexpr double kBitsOfAShortCountedList = 5;
constexpr double kBitsOfACountThatIsUsed = -2.5;
constexpr double kBitsOfAGraph = -4;
constexpr double kBitsOfCountsOutOfOrder = 1.5;

constexpr std::size_t kUsualColumns = 4;

double bits_of_values(const Field& field, const Sightings& seen) {
  const auto count = static_cast<double>(seen.size());
  if (!field.words.empty()) {
    double letters = 0;
    for (const std::string& word : field.words) letters += static_cast<double>(word.size());
    return count * std::log2(field.words.size()) + 4 * letters;
  }
  const grammar::Number spread = field.most - field.least + 1;
  const double of_range =
      std::max<double>(spread.bits() - 1, std::log2(spread.clamped(1, INT64_MAX))) +
      3.3 * field.most_decimals;
  const double of_limits = kBitsOfLimits + field.least.bits() + field.most.bits();
  if (field.kind != Field::Kind::Word) return count * of_range + of_limits;
  double characters = 0;
  for (const Sighting& each : seen) characters += static_cast<double>(each.token.size());
  const auto alphabet = static_cast<double>(field.characters.size());
  return characters * std::log2(alphabet) + std::min(alphabet, 8.0) * 2 +
         (field.length.empty() ? count * std::log2(spread.clamped(1, INT64_MAX)) + of_limits : 0);
}

double bits_of_habits(const Form& form, const Field& field) {
  const Row& row = form.layout.rows[field.row];
  double bits = field.is_count ? kBitsOfACountThatIsUsed : 0;
  if (!field.is_list && field.column >= kUsualColumns) bits += kBitsOfARow;
  if (field.rules.graph && row.times) {
    const Field& vertices = form.field_named(field.rules.graph->vertices);
    bits += kBitsOfAGraph + (vertices.row == row.times->row && vertices.column > row.times->column
                                 ? 2 * kBitsOfCountsOutOfOrder
                                 : 0);
  }
  if (!field.is_list || !row.list_length || row.list_length->is_constant() ||
      (!row.times && !form.layout.group_start))
    return bits;
  const auto length = std::ranges::find_if(form.fields, [&](const Field& each) {
    return each.row == row.list_length->row && each.column == row.list_length->column;
  });
  // Pairs and triples are far more common than lists that happen to be so short.
  if (length->different == 1 && length->most + row.list_length->offset <= 3)
    bits += kBitsOfAShortCountedList * (length->most < 3 ? 2 : 0.6);
  if (row.times && row.times->row == length->row && row.times->column > length->column)
    bits += kBitsOfCountsOutOfOrder;
  return bits;
}

}  // namespace

double description_length(const Form& form, const std::vector<Sightings>& sightings) {
  double bits = kBitsOfARow * cost_of(form.layout);
  for (std::size_t at = 0; at < form.fields.size(); ++at) {
    // A field that no sample has is no evidence of anything.
    bits += sightings[at].empty() ? 4 * kBitsOfARow
                                  : bits_of_values(form.fields[at], sightings[at]) +
                                        bits_of_habits(form, form.fields[at]);
  }
  return bits;
}

}  // namespace tempter::custom
