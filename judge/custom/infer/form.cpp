#include "judge/custom/infer/form.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "base/scan.h"
#include "judge/custom/grammar/numeral.h"

namespace tempter::custom {
namespace {

using grammar::Number;

constexpr std::size_t kMostWordsInAChoice = 8;
/// So many different letters or digits are taken to stand for all of their kind.
constexpr long kMembersThatShowAClass = 5;
constexpr std::size_t kLongestNumeral = 40;

struct Sighting {
  std::string_view token;
  /// The token before it in its line.
  std::string_view before;
  /// Sightings in one list, or in one run of repeated rows, share this.
  std::size_t series = 0;
  /// Those of the earlier fields that stand once, in order.
  std::vector<std::string_view> earlier;
};

using Sightings = std::vector<Sighting>;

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

bool is_tree_in_each_series(const Sightings& seen) {
  std::map<std::pair<std::size_t, std::string_view>, std::string_view> parents;
  const auto root_of = [&](std::size_t series, std::string_view vertex) {
    for (auto up = parents.find({series, vertex}); up != parents.end();
         up = parents.find({series, vertex})) {
      vertex = up->second;
    }
    return vertex;
  };
  return std::ranges::all_of(seen, [&](const Sighting& edge) {
    const std::string_view one = root_of(edge.series, edge.before);
    const std::string_view other = root_of(edge.series, edge.token);
    return one != other && parents.emplace(std::pair(edge.series, other), one).second;
  });
}

void find_rules(Field& field, const Sightings& seen, const Row& row) {
  const auto all = [&](const auto& test) { return std::ranges::all_of(seen, test); };
  std::set<std::pair<std::size_t, std::string_view>> different;
  field.is_distinct = (field.is_list || row.times) && all([&](const Sighting& each) {
                        return different.emplace(each.series, each.token).second;
                      });
  if (field.kind != Field::Kind::Integer) return;
  field.is_prime =
      all([](const Sighting& each) { return is_small_prime(Number::parse(each.token)); });
  if (field.is_list || !row.times || !all([](const Sighting& each) {
        return is_plain_integer(each.before) && each.before != each.token;
      })) {
    return;
  }
  const bool rises = all(
      [](const Sighting& each) { return Number::parse(each.before) < Number::parse(each.token); });
  field.relation = rises ? "<" : "!=";
  field.is_tree = row.times->offset == -1 && is_tree_in_each_series(seen);
}

/// `earlier` are the fields of `Sighting::earlier`.
void describe(Field& field, const Sightings& seen, const std::vector<Field*>& earlier) {
  const auto all = [&](const auto& test) { return std::ranges::all_of(seen, test); };
  const bool has_long_token = !all([](const Sighting& each) { return each.token.size() < 3; });
  for (std::size_t at = 0; at < earlier.size() && has_long_token && !field.is_count; ++at) {
    if (all([&](const Sighting& each) {
          return each.earlier[at] == std::to_string(each.token.size());
        })) {
      field.length = earlier[at]->name;
    }
  }
  const bool are_numbers = all([](const Sighting& each) { return is_decimal(each.token); });
  // Digits whose number is given ahead of them are a text, such as a row of a grid.
  const bool are_bits = all([](const Sighting& each) {
    return each.token.find_first_not_of("01") == std::string_view::npos;
  });
  if (are_numbers && (field.length.empty() || !are_bits)) {
    field.length.clear();
    const bool are_whole = all([](const Sighting& each) { return is_plain_integer(each.token); });
    field.kind = are_whole ? Field::Kind::Integer : Field::Kind::Float;
  } else {
    field.kind = Field::Kind::Word;
  }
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
    if (earlier[at]->name == field.length) earlier[at]->is_count = true;
    Number gap = Number::parse(seen[0].earlier[at]) - size_of(seen[0]);
    for (const Sighting& each : seen)
      gap = std::min(gap, Number::parse(each.earlier[at]) - size_of(each));
    if (gap >= 0) field.gaps.emplace_back(earlier[at]->name, gap);
  }
  if (field.kind == Field::Kind::Word) describe_words(field, seen);
}

bool stands_once(const Field& field, const Layout& layout) {
  return !field.is_list && !layout.rows[field.row].times;
}

std::vector<Field> fields_of(const Layout& layout) {
  std::set<std::pair<std::size_t, std::size_t>> counts;
  if (layout.group_times) counts.emplace(layout.group_times->row, layout.group_times->column);
  for (const Row& row : layout.rows) {
    for (const auto& count : {row.times, row.list_length}) {
      if (count) counts.emplace(count->row, count->column);
    }
  }
  std::vector<Field> fields;
  for (std::size_t row = 0; row < layout.rows.size(); ++row) {
    const Row& shape = layout.rows[row];
    for (std::size_t column = 0; column < shape.columns + (shape.has_list ? 1 : 0); ++column) {
      fields.push_back({.name = field_name(row, column),
                        .row = row,
                        .is_list = column == shape.columns,
                        .is_count = counts.contains({row, column})});
    }
  }
  return fields;
}

/// For one line of `row`. `line` and `run` number that line, and its run of like lines.
void add_sightings(std::vector<Sightings>& all, const Form& form, std::size_t row,
                   const SeenRows& seen, std::size_t line, std::size_t run) {
  std::vector<std::string_view> earlier;
  for (std::size_t at = 0, column = 0; at < all.size() && form.fields[at].row <= row; ++at) {
    const Field& field = form.fields[at];
    column = at > 0 && form.fields[at - 1].row == field.row ? column + 1 : 0;
    const std::vector<std::string_view>& tokens = seen[field.row];
    const std::size_t end = field.row < row ? 0 : field.is_list ? tokens.size() : column + 1;
    for (std::size_t place = column; place < end; ++place) {
      all[at].push_back(
          {tokens[place], place > 0 ? tokens[place - 1] : "", field.is_list ? line : run, earlier});
    }
    if (stands_once(field, form.layout)) earlier.push_back(tokens[column]);
  }
}

std::vector<Sightings> sightings_of(const Form& form, std::span<const std::string> samples) {
  const Layout& layout = form.layout;
  std::vector<Sightings> all(form.fields.size());
  std::size_t lines = 0;
  std::size_t runs = 0;
  for (const std::string& sample : samples) {
    std::size_t last_row = SIZE_MAX;
    for_each_line(layout, sample, [&](std::size_t row, const SeenRows& seen) {
      ++lines;
      if (std::exchange(last_row, row) != row) ++runs;
      add_sightings(all, form, row, seen, lines, runs);
    });
  }
  return all;
}

}  // namespace

bool is_small_prime(const Number& number) {
  constexpr std::int64_t kLargestTested = 4'000'000'000;
  const std::int64_t value = number.clamped(0, kLargestTested);
  for (std::int64_t divisor = 2; divisor * divisor <= value; ++divisor) {
    if (value % divisor == 0) return false;
  }
  return value > 1;
}

std::optional<Form> infer_form(std::span<const std::string> samples) {
  std::optional<Layout> layout = infer_layout(samples);
  if (!layout) return std::nullopt;
  Form form{*layout, fields_of(*layout)};
  const std::vector<Sightings> sightings = sightings_of(form, samples);
  std::vector<Field*> earlier;
  for (std::size_t at = 0; at < form.fields.size(); ++at) {
    Field& field = form.fields[at];
    if (!sightings[at].empty()) {
      describe(field, sightings[at], earlier);
      find_rules(field, sightings[at], layout->rows[field.row]);
    }
    if (stands_once(field, *layout)) earlier.push_back(&field);
  }
  return form;
}

void guess_limits(Form& form) {
  for (Field& field : form.fields) {
    field.is_prime = false;
    // Samples seldom reach down to the limit, as when a generator always writes the same size.
    field.least = std::min(field.least, Number(field.first_characters.empty() ? 1 : 2));
    for (const auto& [name, gap] : field.gaps) {
      if (gap <= 1 && field.kind == Field::Kind::Integer) field.bound = name + "-" + gap.key();
    }
    if (field.relation == "<") field.relation = "!=";
  }
}

}  // namespace tempter::custom
