#include "judge/custom/infer/form.h"

#include <fmt/core.h>
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "base/scan.h"
#include "base/sorting.h"
#include "judge/custom/grammar/grammar.h"
#include "judge/custom/grammar/numeral.h"
#include "judge/custom/infer/likelihood.h"
#include "judge/custom/infer/sightings.h"

namespace tempter::custom {
namespace {

using grammar::Number;

constexpr std::size_t kMostWordsInAChoice = 8;
/// So many different letters or digits are taken to stand for all of their kind.
constexpr long kMembersThatShowAClass = 5;
constexpr std::size_t kLongestNumeral = 40;

bool is_decimal(std::string_view token) {
  const grammar::NumberForm form{.is_integer = false, .notation = grammar::Notation::Fixed};
  return !token.empty() && token.size() < kLongestNumeral &&
         grammar::numeral_length(token, form) == token.size();
}

std::string widened(const std::set<char>& seen) {
  std::set<char> all = seen;
  for (const std::string_view range : {"az", "AZ", "09"}) {
    const auto is_in = [&](char each) { return each >= range[0] && each <= range[1]; };
    // A few capitals are more often commands, such as UDLR, than a sample of the alphabet.
    const long needed = range[0] == 'A' ? 2 * kMembersThatShowAClass : kMembersThatShowAClass;
    if (std::ranges::count_if(seen, is_in) < needed) continue;
    for (char each = range[0]; each <= range[1]; ++each) all.insert(each);
  }
  return {all.begin(), all.end()};
}

void describe_words(Field& field, const Sightings& seen) {
  std::set<char> firsts;
  std::set<char> others;
  std::set<std::string> words;
  for (const Sighting& each : seen) {
    words.emplace(each.token);
    if (each.token.empty()) continue;
    firsts.insert(each.token[0]);
    others.insert(each.token.begin() + 1, each.token.end());
  }
  const auto is_mark = [&](char first) {
    return !others.contains(first) && std::ispunct(static_cast<unsigned char>(first));
  };
  if (field.least > 1 && field.length.empty() && std::ranges::all_of(firsts, is_mark)) {
    field.first_characters.assign(firsts.begin(), firsts.end());
  } else {
    others.insert(firsts.begin(), firsts.end());
  }
  field.characters = others.empty() ? "a" : widened(others);
  const bool words_repeat = words.size() <= kMostWordsInAChoice && seen.size() >= 2 * words.size();
  if (words_repeat && field.least > 0 && field.length.empty() && field.first_characters.empty()) {
    field.words = std::move(words);
  }
}

/// For words of one length that have the same punctuation in the same places, such as 12:30.
std::vector<std::string> places_of(const Sightings& seen) {
  const std::string_view first = seen[0].token;
  const auto is_digit = [](char each) { return each >= '0' && each <= '9'; };
  std::vector<std::string> places(first.size());
  for (const Sighting& each : seen) {
    if (each.token.size() != first.size()) return {};
    for (std::size_t at = 0; at < first.size(); ++at) {
      const char member = each.token[at];
      if (is_digit(member) != is_digit(first[at]) ||
          (std::ispunct(static_cast<unsigned char>(member)) && member != first[at]))
        return {};
      if (places[at].find(member) == std::string::npos) places[at] += member;
    }
  }
  for (std::string& members : places) {
    const auto [least, most] = std::ranges::minmax(members);
    for (char between = least; is_digit(least) && between < most; ++between) {
      if (members.find(between) == std::string::npos) members += between;
    }
  }
  const bool is_mixed =
      std::ranges::any_of(first, is_digit) && !std::ranges::all_of(first, is_digit);
  return is_mixed ? places : std::vector<std::string>();
}

void find_kind(Field& field, const Sightings& seen, const std::vector<Field*>& earlier) {
  const auto all = [&](const auto& test) { return std::ranges::all_of(seen, test); };
  const std::size_t telling_length = seen.size() > 1 && !field.is_list ? 2 : 3;
  const bool has_long_token =
      !all([&](const Sighting& each) { return each.token.size() < telling_length; });
  Field* length = nullptr;
  for (std::size_t at = 0; at < earlier.size() && has_long_token && !field.is_count; ++at) {
    if (all([&](const Sighting& each) {
          return each.earlier[at] == std::to_string(each.token.size());
        }))
      length = earlier[at];
  }
  // Digits whose number is given ahead of them are a text, such as a row of a grid.
  const bool are_bits = all([](const Sighting& each) {
    return each.token.find_first_not_of("01") == std::string_view::npos;
  });
  const bool is_text = length && !field.is_list && field.column == 0 &&
                       ((are_bits && seen.size() > 1) ||
                        !all([](const Sighting& each) { return each.token.size() < 4; }));
  if (!is_text && all([](const Sighting& each) { return is_decimal(each.token); })) {
    const bool are_whole = all([](const Sighting& each) { return is_plain_integer(each.token); });
    field.kind = are_whole ? Field::Kind::Integer : Field::Kind::Float;
    return;
  }
  field.kind = Field::Kind::Word;
  if (!length) return;
  field.length = length->name;
  length->is_count = true;
}

/// `earlier` are the fields of `Sighting::earlier`.
void describe(Field& field, const Sightings& seen, const std::vector<Field*>& earlier) {
  if (field.words.empty()) find_kind(field, seen, earlier);
  std::set<std::string_view> different;
  for (const Sighting& each : seen) different.insert(each.token);
  field.seen = seen.size();
  field.different = different.size();

  const auto size_of = [&](const Sighting& each) {
    return field.kind == Field::Kind::Word ? Number(std::ssize(each.token))
                                           : Number::parse(each.token);
  };
  field.least = field.most = size_of(seen[0]);
  field.least_decimals = kLongestNumeral;
  for (const Sighting& each : seen) {
    field.least = std::min(field.least, size_of(each));
    field.most = std::max(field.most, size_of(each));
    const auto decimals = static_cast<int>(after(each.token, ".").size());
    field.least_decimals = std::min(field.least_decimals, decimals);
    field.most_decimals = std::max(field.most_decimals, decimals);
  }
  for (std::size_t at = 0; at < earlier.size(); ++at) {
    if (earlier[at]->kind != Field::Kind::Integer) continue;
    std::set<Number> gaps;
    for (const Sighting& each : seen) gaps.insert(Number::parse(each.earlier[at]) - size_of(each));
    if (*gaps.begin() >= 0) field.gaps.emplace_back(earlier[at]->name, *gaps.begin());
    if (*gaps.rbegin() <= 0) field.gaps_below.emplace_back(earlier[at]->name, -*gaps.rbegin());
  }
  if (field.kind != Field::Kind::Word || !field.words.empty()) return;
  describe_words(field, seen);
  if (field.length.empty() && field.words.empty()) field.places = places_of(seen);
}

/// The letters i and j count rounds, and longer names are a grammar's own.
void give_names(Form& form) {
  std::string_view counts = "nmkq";
  std::string_view others = "abcdefghlprsuvwxyz";
  for (Field& field : form.fields) {
    std::string_view& letters = field.is_count && !counts.empty() ? counts : others;
    if (form.counts_tests(field)) {
      field.name = "t";
    } else if (letters.empty()) {
      field.name = "v" + std::to_string(&field - form.fields.data());
    } else {
      field.name = letters.substr(0, 1);
      letters.remove_prefix(1);
    }
  }
}

std::vector<Field> fields_of(const Layout& layout) {
  std::set<std::pair<std::size_t, std::size_t>> counts;
  const auto note = [&](const std::optional<CountSource>& count) {
    if (count && !count->is_constant()) counts.emplace(count->row, count->column);
  };
  note(layout.group_times);
  for (const Row& row : layout.rows) {
    note(row.times);
    note(row.list_length);
  }
  std::vector<Field> fields;
  for (std::size_t row = 0; row < layout.rows.size(); ++row) {
    const Row& shape = layout.rows[row];
    for (std::size_t column = 0; column < shape.columns + (shape.has_list ? 1 : 0); ++column)
      fields.push_back({.row = row,
                        .column = column,
                        .is_list = column == shape.columns,
                        .is_count = counts.contains({row, column})});
    const std::size_t first = fields.size() - 1;
    for (const auto& [kind, columns] : shape.kinds) {
      fields[first].kind = Field::Kind::Word;
      fields[first].words.insert(kind);
      for (std::size_t column = 1; column <= columns; ++column)
        fields.push_back({.row = row, .column = column, .line_kind = kind});
    }
  }
  return fields;
}

/// `counts` says for each field whether it is known to count something.
Form form_with(const Layout& layout, std::span<const std::string> samples,
               const std::vector<Field>& counts) {
  Form form{layout, fields_of(layout)};
  for (std::size_t at = 0; at < counts.size(); ++at) form.fields[at].is_count = counts[at].is_count;
  give_names(form);
  const std::vector<Sightings> sightings = sightings_of(form, samples);
  std::vector<Field*> earlier;
  for (std::size_t at = 0; at < form.fields.size(); ++at) {
    Field& field = form.fields[at];
    if (!sightings[at].empty()) {
      describe(field, sightings[at], earlier);
      find_rules(form, at, sightings[at], earlier);
    }
    if (form.stands_once(field)) earlier.push_back(&field);
  }
  form.bits = description_length(form, sightings);
  return form;
}

}  // namespace

const Field& Form::field_named(std::string_view name) const {
  return *std::ranges::find(fields, name, &Field::name);
}

std::string Form::count_text(const CountSource& count) const {
  if (count.is_constant()) return std::to_string(count.offset);
  const auto field = std::ranges::find_if(fields, [&](const Field& each) {
    return each.row == count.row && each.column == count.column;
  });
  return (count.factor > 1 ? fmt::format("{}*", count.factor) : "") + field->name +
         (count.offset != 0 ? fmt::format("{:+}", count.offset) : "");
}

bool Form::counts_tests(const Field& field) const {
  return layout.group_times && layout.group_times->row == field.row &&
         layout.group_times->column == field.column;
}

bool is_small_prime(const Number& number) {
  constexpr std::int64_t kLargestTested = 4'000'000'000;
  const std::int64_t value = number.clamped(0, kLargestTested);
  for (std::int64_t divisor = 2; divisor * divisor <= value; ++divisor) {
    if (value % divisor == 0) return false;
  }
  return value > 1;
}

std::vector<Form> infer_forms(std::span<const std::string> samples) {
  constexpr std::size_t kMostForms = 6;
  std::vector<Form> all;
  for (const Layout& layout : infer_layouts(samples)) all.push_back(form_with(layout, samples, {}));
  sort_stably(all,
              [](const Form& form) { return std::pair(form.layout.fits_any_text(), form.bits); });
  std::vector<Form> forms;
  for (const Form& draft : all) {
    if (forms.size() == kMostForms) break;
    // Again, as a name follows what the field turns out to count.
    Form form = form_with(draft.layout, samples, draft.fields);
    const grammar::Grammar grammar(grammar_source(form), "the inferred grammar");
    if (std::ranges::none_of(samples, [&](const std::string& sample) {
          return grammar.violation_in(sample).has_value();
        }))
      forms.push_back(std::move(form));
  }
  return forms;
}

}  // namespace tempter::custom
