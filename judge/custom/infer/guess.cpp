#include "judge/custom/infer/guess.h"

#include <algorithm>

#include "base/scan.h"
#include "judge/custom/grammar/grammar.h"

namespace tempter::custom {
namespace {

using grammar::Number;

constexpr int kMostOfANearCount = 5;
constexpr int kMostOfABoldCount = 12;

/// So many values show a rule to be more than chance.
struct Thresholds {
  std::size_t parity, order, relation, distinct;
};
constexpr Thresholds kForNearRules{4, 3, 1, 3};
constexpr Thresholds kForBoldRules{7, 6, 5, 12};

/// Such as the positions in an array: they come up to a count, and never pass it.
std::string tight_bound(const Form& form, const Field& field) {
  std::string bound;
  for (const auto& [name, gap] : field.gaps) {
    const Field& count = form.field_named(name);
    if (!count.is_count || form.counts_tests(count) ||
        (field.different < 3 && !(field.is_list && field.rules.is_distinct)))
      continue;
    // A count that comes straight before its own list of small values only happens to be as large.
    if (field.seen > 2 * field.different && field.most < count.most) continue;
    if (bound.empty() && gap == (field.least == 0 ? 1 : 0)) bound = name + (gap == 1 ? "-1" : "");
  }
  return bound;
}

void drop_weak_rules(Field& field, Reach reach) {
  const Thresholds needed = reach == Reach::Near ? kForNearRules : kForBoldRules;
  Rules& rules = field.rules;
  rules.is_prime = rules.is_prime && field.different > needed.parity;
  if (field.different < needed.parity || rules.is_prime) rules.parity.reset();
  if (field.seen < needed.order) rules.order.clear();
  if (field.seen < needed.relation) rules.relation = field.is_vertex && rules.graph ? "!=" : "";
  const bool is_permutation = !field.bound.empty() && !field.is_vertex;
  rules.is_distinct =
      rules.is_distinct && field.seen >= (is_permutation ? needed.order - 1 : needed.distinct);
  rules.are_pairs_distinct = rules.are_pairs_distinct && !rules.is_distinct && !rules.graph &&
                             field.seen >= needed.distinct;
}

Number next_round_number(const Number& above) {
  Number round = 10;
  while (round <= above) round = round * 10;
  return round;
}

void widen_size(Field& field, Reach reach) {
  const bool is_fixed =
      field.kind == Field::Kind::Word && field.least == field.most && field.different > 1;
  if (is_fixed) return;
  const int smallest = reach == Reach::Near || !field.first_characters.empty() ? 2 : 1;
  field.least = std::min(field.least, Number(smallest));
  field.most =
      std::max(field.most, Number(reach == Reach::Near ? kMostOfANearCount : kMostOfABoldCount));
}

void widen_value(const Form& form, Field& field, Reach reach) {
  // Such as years, or the cells of a grid.
  const bool is_cluster = field.different > 1 && field.least >= 10 && field.least * 2 > field.most;
  const bool is_choice = field.seen > 2 * field.different && field.most - field.least < 10;
  if (is_cluster || is_choice) return;
  const bool starts_at_two =
      field.rules.is_prime || (reach == Reach::Near && form.stands_once(field) && field.seen < 4);
  field.least = std::min(field.least, Number(starts_at_two ? 2 : 1));
  if (reach == Reach::Near) return;
  if (field.most != next_round_number(field.most / 10) || field.seen < 3)
    field.most = next_round_number(field.most) - 1;
  if (field.least < 0) field.least = std::min(field.least, -field.most);
}

void add_conditions(const Form& form, Field& field, Reach reach) {
  const bool is_single = form.stands_once(field);
  for (const auto& [name, gap] : field.gaps) {
    const Field& above = form.field_named(name);
    const bool is_index = above.is_count && !is_single && field.different > 1 && gap < 3;
    const bool is_likely = reach == Reach::Near
                               ? is_single || above.is_count || gap < above.most / 2
                               : is_index || (is_single && field.seen > 4);
    if (is_likely && !form.counts_tests(above) && field.most > above.least && field.bound.empty())
      field.rules.conditions.push_back((gap > 0 && (is_single || field.least == 0) ? "<" : "<=") +
                                       name);
  }
  for (const auto& [name, gap] : field.gaps_below) {
    const Field& below = form.field_named(name);
    const bool is_likely =
        is_single && below.row == field.row && (reach == Reach::Near || field.seen > 4);
    // Two values that are equal in the only sample need not always be.
    const bool is_tied =
        std::ranges::count(field.gaps, name, &Field::Gaps::value_type::first) > 0 && field.seen < 3;
    if (is_likely && !is_tied && field.least < below.most)
      field.rules.conditions.push_back((gap > 0 ? ">" : ">=") + name);
  }
}

/// A graph limits the count of its own edges, and no other comparison with its vertices is likely.
void limit_edges(Form& form, const Field& end, const Graph& graph) {
  const std::string edges =
      form.count_text(form.layout.rows[end.row].times.value_or(CountSource()));
  const auto count = std::ranges::find(form.fields, edges, &Field::name);
  if (count == form.fields.end() || &*count < &form.field_named(graph.vertices)) return;
  count->rules.conditions.clear();
  if (graph.is_connected) count->rules.conditions.push_back(">=" + graph.vertices + "-1");
  if (graph.is_simple)
    count->rules.conditions.push_back("<=" + graph.vertices + "*(" + graph.vertices + "-1)/2");
}

}  // namespace

Form with_guessed_limits(Form form, Reach reach) {
  for (Field& field : form.fields) {
    const bool is_integer = field.kind == Field::Kind::Integer;
    if (is_integer && field.bound.empty() && !form.stands_once(field))
      field.bound = tight_bound(form, field);
    drop_weak_rules(field, reach);
    if (field.is_vertex) continue;
    if (field.is_count || field.kind == Field::Kind::Word) {
      widen_size(field, reach);
    } else {
      widen_value(form, field, reach);
    }
    if (form.counts_tests(field)) field.least = 1;
    if (is_integer) add_conditions(form, field, reach);
  }
  for (const Field& field : form.fields) {
    if (field.rules.graph) limit_edges(form, field, *field.rules.graph);
  }
  return form;
}

double share_passing(const Form& form, const InputTest& is_good) {
  constexpr std::size_t kInputs = 16;
  constexpr std::int64_t kCount = 8;
  const grammar::Grammar grammar(grammar_source(form), "the inferred grammar");
  Random random(0);
  double passed = 0;
  for (std::size_t index = 0; index < kInputs; ++index) {
    const auto made = grammar.generate({kCount, std::nullopt}, random);
    if (made.index() == 0 && is_good(std::get<std::string>(made))) ++passed;
  }
  return passed / kInputs;
}

std::optional<Form> best_form(std::span<const std::string> samples, const InputTest& is_good) {
  constexpr double kClearLead = 0.15;
  std::vector<Form> forms = infer_forms(samples);
  if (forms.empty()) return std::nullopt;
  // Lines of any tokens are the last resort, whatever a program makes of them.
  if (forms.size() > 1 && forms.back().layout.fits_any_text()) forms.pop_back();
  std::size_t best = 0;
  double best_share = -1;
  for (std::size_t at = 0;
       is_good && forms.size() > 1 && at < forms.size() && best_share + kClearLead < 1; ++at) {
    // Only the bold form lets two counts differ that are equal in the samples.
    const double share = (share_passing(with_guessed_limits(forms[at], Reach::Near), is_good) +
                          share_passing(with_guessed_limits(forms[at], Reach::Bold), is_good)) /
                         2;
    if (share <= best_share + kClearLead) continue;
    best = at;
    best_share = share;
  }
  return std::move(forms[best]);
}

std::string without_stray_blanks(std::string_view sample) {
  std::string clean;
  for (const std::string_view line : split(sample, "\n"))
    clean.append(line.substr(0, line.find_last_not_of(" \t\r") + 1)) += '\n';
  while (clean.ends_with("\n\n")) clean.pop_back();
  return clean;
}

}  // namespace tempter::custom
