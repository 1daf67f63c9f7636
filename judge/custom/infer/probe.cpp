// Learns a problem's limits from its validator. One value of a sample is changed, the rest is kept
// in step, and the validator is asked. A limit that comes out wrong costs only inputs, as the
// validator is asked about each of them too.
#include <algorithm>
#include <array>
#include <set>

#include "judge/custom/grammar/grammar.h"
#include "judge/custom/infer/guess.h"

namespace tempter::custom {
namespace {

using grammar::Number;
using grammar::Place;

constexpr int kDigitsOfAValue = 18;
/// Of a count or a length. Larger inputs take a validator too long.
constexpr int kDigitsOfACount = 6;
/// A limit that is no round number is only looked for among so many values.
constexpr int kHalvingsForAnOddLimit = 8;
constexpr std::size_t kSamplesProbed = 2;

/// The limits that problems usually have, above `floor` and rising.
std::vector<Number> usual_limits(const Number& floor, int digits) {
  std::set<Number> limits{0, -1};
  for (Number power = 1; power <= Number(10).power(digits); power = power * 10) {
    for (const int factor : {1, 2, 3, 5}) limits.insert(power * factor);
    limits.insert(-power);
  }
  limits.insert(INT32_MAX);
  std::erase_if(limits, [&](const Number& limit) {
    return limit <= floor || limit > Number(10).power(digits);
  });
  return {limits.begin(), limits.end()};
}

class Prober {
 public:
  Prober(Form& form, std::span<const std::string> samples, const InputTest& is_legal)
      : form_(form), samples_(samples), is_legal_(is_legal) {}

  void probe() {
    keep_needed_structure();
    const std::vector<Field> seen = form_.fields;
    for (Field& field : form_.fields) {
      if (field.is_vertex) continue;
      field.rules.is_prime = field.rules.is_distinct = false;
      field.rules.relation.clear();
    }
    for (std::size_t at = 0; at < seen.size(); ++at) {
      if (!seen[at].is_vertex) keep_needed_rules(at, seen[at]);
    }
    // A count can only grow once the values that it counts have room to differ, and a value that
    // bounds others can only fall once they follow it.
    for (const bool counts : {false, true}) {
      for (std::size_t at = seen.size(); at-- > 0;) {
        if (seen[at].is_count == counts && !seen[at].is_vertex) widen(at);
      }
    }
    for (std::size_t at = 0; at < seen.size(); ++at) find_bound_on_sum(at);
  }

 private:
  /// Changes `own`, the places of the field in one sample. False if it cannot be done there.
  using Change = std::function<bool(std::span<const Place> own, const std::vector<Place>& all)>;

  static const std::string& name_at(const grammar::Grammar& grammar, const Place& place) {
    static const std::string none;
    const grammar::Statement& statement = *place.choice->statement;
    if (!statement.reads_value() || statement.targets.empty()) return none;
    return grammar.syntax().variable_names[statement.targets[0].variable];
  }

  /// Whether the validator passes some sample after `change`. Nothing if none could be changed.
  std::optional<bool> allows(std::size_t index, const Change& change) {
    Form loose = form_;
    Field& field = loose.fields[index];
    const bool is_size = field.is_count || field.kind == Field::Kind::Word;
    field.most = Number(10).power(kDigitsOfAValue + 1);
    field.least = is_size ? Number(field.first_characters.empty() ? 0 : 1) : -field.most;
    if (field.rules.is_prime) {  // it may be drawn again, and each draw is tested by division
      field.least = 2;
      field.most = INT32_MAX;
    }
    field.bound.clear();
    field.rules.conditions.clear();
    if (field.kind == Field::Kind::Float) field.most_decimals += 3;
    const grammar::Grammar grammar(grammar_source(loose), "");
    std::size_t tried = 0;
    for (std::size_t at = samples_.size(); at-- > 0 && tried < kSamplesProbed;) {
      std::optional<grammar::Choices> choices = grammar.choices_in(samples_[at]);
      if (!choices) continue;
      const std::vector<Place> all = grammar::places_in(*choices);
      std::vector<Place> own;
      std::ranges::copy_if(all, std::back_inserter(own), [&](const Place& place) {
        return name_at(grammar, place) == field.name;
      });
      grammar_ = &grammar;
      if (own.empty() || !change(own, all)) continue;
      ++tried;
      const std::optional<std::string> input = grammar.play_back(*choices, {2, {}}, random_);
      if (input && is_legal_(*input)) return true;
    }
    return tried > 0 ? std::optional(false) : std::nullopt;
  }

  static void set_size(const Field& field, const Place& place, const Number& size) {
    std::string& text = place.choice->text;
    if (field.kind != Field::Kind::Word) {
      text = size.fixed(
          field.kind == Field::Kind::Float && size != size.floor() ? field.most_decimals : 0);
      return;
    }
    const Number length = size - (field.first_characters.empty() ? 0 : 1);
    text.resize(static_cast<std::size_t>(length.clamped(0, grammar::kUnbounded)),
                field.characters[0]);
  }

  bool allows_size(std::size_t index, Number size) {
    const Field& field = form_.fields[index];
    if (field.rules.is_prime && (size < 2 || size > INT32_MAX)) return false;
    if (field.rules.parity && (size.floor() % 2).magnitude() != *field.rules.parity)
      size = size + (size > field.least ? -1 : 1);
    while (field.rules.is_prime && size > 2 && !is_small_prime(size)) size = size - 1;
    const bool is_allowed = allows(index, [&](std::span<const Place> own, const auto&) {
                              set_size(field, own.back(), size);
                              return true;
                            }).value_or(false);
    return is_allowed || (field.is_count && allows_new_input(index, size));
  }

  /// What a sample cannot be stretched to, such as a larger tree, may still be written anew.
  bool allows_new_input(std::size_t index, const Number& size) {
    Form exact = form_;
    exact.fields[index].least = exact.fields[index].most = size;
    exact.fields[index].bound.clear();
    const auto made = grammar::Grammar(grammar_source(exact), "").generate({0, {}}, random_);
    return made.index() == 0 && is_legal_(std::get<std::string>(made));
  }

  /// Sets the field to the latest value of `other`, plus `offset`.
  std::optional<bool> allows_relative(std::size_t index, const std::string& other, int offset) {
    return allows(index, [&](std::span<const Place> own, const std::vector<Place>& all) {
      std::optional<Number> value;
      for (const Place& place : all) {
        if (place.choice == own[0].choice) break;
        if (name_at(*grammar_, place) == other) value = Number::parse(place.choice->text);
      }
      if (value) set_size(form_.fields[index], own[0], *value + offset);
      return value.has_value();
    });
  }

  void keep_needed_rules(std::size_t index, const Field& seen) {
    Field& field = form_.fields[index];
    const auto refuses = [&](const Change& change) { return allows(index, change) == false; };
    field.rules.is_prime = seen.rules.is_prime && !field.is_count &&
                           refuses([](std::span<const Place> own, const auto&) {
                             const Number value = Number::parse(own[0].choice->text);
                             own[0].choice->text = (value + (value == 2 ? 2 : 1)).key();
                             return true;
                           }) &&
                           refuses([](std::span<const Place> own, const auto&) {
                             own[0].choice->text = (Number::parse(own[0].choice->text) - 1).key();
                             return own[0].choice->text != "2";
                           });
    const std::string& relation = seen.rules.relation;
    const bool is_strict = !relation.empty() && !relation.ends_with('=');
    const bool must_differ = (is_strict || relation == "!=") &&
                             allows_relative(index, form_.fields[index - 1].name, 0) == false;
    const bool needs_order = !relation.empty() && relation != "!=" &&
                             refuses([](std::span<const Place> own, const auto&) {
                               const auto unequal =
                                   std::ranges::find_if(own, [](const Place& place) {
                                     return place.choice->text != (place.choice - 1)->text;
                                   });
                               if (unequal != own.end())
                                 std::swap(unequal->choice->text, (unequal->choice - 1)->text);
                               return unequal != own.end();
                             });
    if (needs_order || must_differ)
      field.rules.relation = needs_order ? relation.substr(0, 1) + (must_differ ? "" : "=") : "!=";

    field.rules.is_distinct =
        seen.rules.is_distinct && refuses([](std::span<const Place> own, const auto&) {
          if (own.size() > 1) own[1].choice->text = own[0].choice->text;
          return own.size() > 1;
        });
  }

  /// A rule that no change of one value can test is dropped if new inputs do as well without it.
  void keep_needed_structure() {
    using Drop = void (*)(Rules&);
    static constexpr std::array<Drop, 11> kDrops{
        [](Rules& rules) { rules.are_pairs_distinct = false; },
        [](Rules& rules) { rules.order.clear(); },
        [](Rules& rules) { rules.parity.reset(); },
        [](Rules& rules) { rules.singles.clear(); },
        [](Rules& rules) { rules.is_symmetric = false; },
        [](Rules& rules) { rules.diagonal.reset(); },
        [](Rules& rules) { rules.is_distinct = rules.is_distinct && !rules.graph; },
        [](Rules& rules) { rules.relation = rules.graph ? "!=" : rules.relation; },
        [](Rules& rules) {
          if (rules.graph && !rules.graph->is_tree) rules.graph->is_simple = false;
        },
        [](Rules& rules) {
          if (rules.graph && !rules.graph->is_tree) rules.graph->is_connected = false;
        },
        [](Rules& rules) { rules.conditions.clear(); }};
    Form near = with_guessed_limits(form_, Reach::Near);
    const double usual = share_passing(near, is_legal_);
    for (std::size_t at = 0; at < near.fields.size(); ++at) {
      for (const Drop drop : kDrops) {
        Form freer = near;
        drop(freer.fields[at].rules);
        if (grammar_source(freer) == grammar_source(near) ||
            share_passing(freer, is_legal_) >= usual) {
          near = std::move(freer);
          drop(form_.fields[at].rules);
        }
      }
      form_.fields[at].rules.conditions = near.fields[at].rules.conditions;
    }
  }

  /// Where a file has several tests, the limit on a count is often one on its sum.
  void find_bound_on_sum(std::size_t index) {
    constexpr int kLeastLimitOnASum = 1000;
    Field& field = form_.fields[index];
    if (!form_.layout.group_times || field.row < form_.layout.group_start || !field.is_count ||
        field.most < kLeastLimitOnASum)
      return;
    Form twice = form_;
    for (Field& each : twice.fields) {
      if (twice.counts_tests(each)) each.least = each.most = 2;
    }
    twice.fields[index].least = field.most;
    const auto made = grammar::Grammar(grammar_source(twice), "").generate({0, {}}, random_);
    if (made.index() == 0 && !is_legal_(std::get<std::string>(made)))
      field.rules.greatest_sum = field.most;
  }

  void widen(std::size_t index) {
    Field& field = form_.fields[index];
    if (!field.length.empty() || !field.words.empty() || !field.places.empty()) return;
    const bool is_size = field.is_count || field.kind == Field::Kind::Word;
    if (field.kind != Field::Kind::Float) find_bound(index);
    if (field.bound.empty()) {
      const Number most = furthest(field.most, is_size ? kDigitsOfACount : kDigitsOfAValue,
                                   [&](const Number& size) { return allows_size(index, size); });
      if (!has_unchecked_length(index, most)) field.most = most;
    }
    const Number lowest =
        is_size ? Number(field.first_characters.empty() ? 0 : 2) : -Number(10).power(19);
    field.least = -furthest(-field.least, kDigitsOfAValue, [&](const Number& negated) {
      return -negated >= lowest && allows_size(index, -negated);
    });
    if (field.kind != Field::Kind::Float) return;
    const Number step = Number(1).as_float() / Number(10).power(field.most_decimals);
    if (field.least > step && field.least <= 1 && allows_size(index, step)) field.least = step;
  }

  /// No problem has many words that may each be endless. Its validator has left that limit out, so
  /// only the samples say what is safe.
  bool has_unchecked_length(std::size_t index, const Number& most) {
    const Field& field = form_.fields[index];
    return field.kind == Field::Kind::Word &&
           (field.is_list || form_.layout.rows[field.row].times) &&
           most == Number(10).power(kDigitsOfACount) && allows_size(index, most + 1);
  }

  void find_bound(std::size_t index) {
    Field& field = form_.fields[index];
    for (const auto& [name, gap] : field.gaps) {
      if (allows_relative(index, name, 1) != false) continue;
      for (const int below : {0, 1}) {
        // A sample that reaches the bound has shown it already.
        if (gap < below || (gap != below && allows_relative(index, name, -below) != true)) continue;
        field.bound = name + "-" + std::to_string(below);
        return;
      }
    }
  }

  /// The greatest value for which `is_allowed` holds, given that it does for `known`.
  static Number furthest(Number known, int digits,
                         const std::function<bool(const Number&)>& is_allowed) {
    const std::vector<Number> usual = usual_limits(known, digits);
    // Most lower limits are the very next value.
    if (usual.empty() || !is_allowed(std::min(usual[0], known.floor() + 1))) return known;
    const auto refused = std::ranges::partition_point(usual, is_allowed);
    if (refused != usual.begin()) known = *(refused - 1);
    if (refused == usual.end() || !is_allowed(known.floor() + 1)) return known;
    Number too_much = *refused;
    if (is_allowed(too_much - 1)) return too_much - 1;
    for (int halving = 0; halving < kHalvingsForAnOddLimit && too_much - known > 1; ++halving) {
      const Number middle = ((known + too_much) / 2).floor();
      (is_allowed(middle) ? known : too_much) = middle;
    }
    return known;
  }

  Form& form_;
  std::span<const std::string> samples_;
  const InputTest& is_legal_;
  Random random_{0};
  /// That of the question in hand.
  const grammar::Grammar* grammar_ = nullptr;
};

}  // namespace

void probe_limits(Form& form, std::span<const std::string> samples, const InputTest& is_legal) {
  Prober(form, samples, is_legal).probe();
}

}  // namespace tempter::custom
