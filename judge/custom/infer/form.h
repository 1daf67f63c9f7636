// The form of an input as far as samples show it: its layout, and what stands in each place.
#pragma once

#include <functional>
#include <set>

#include "judge/custom/grammar/number.h"
#include "judge/custom/infer/layout.h"

namespace tempter::custom {

/// The edges that a column makes with the one before it.
struct Graph {
  /// The field that counts the vertices.
  std::string vertices;
  bool is_simple = false;
  bool is_connected = false;
  bool is_tree = false;
};

/// What holds of a field in every sample, perhaps by chance.
struct Rules {
  bool is_prime = false;
  bool is_distinct = false;
  /// A comparison such as "<=" that holds between the column before it and this one.
  std::string relation;
  /// The same between each of its values and the next.
  std::string order;
  /// What is left of it when it is divided by 2.
  std::optional<int> parity;
  /// Values, or characters, that stand exactly once in each grid or list.
  std::set<std::string> singles;
  // For a square matrix.
  bool is_symmetric = false;
  std::optional<std::string> diagonal;
  bool is_diagonal_apart = false;
  /// With the column before it, no two rows are alike, as with points.
  bool are_pairs_distinct = false;
  std::optional<Graph> graph;
  /// Comparisons with earlier fields, such as "<=n-1".
  std::vector<std::string> conditions;
  /// Of its sum over the tests of a file.
  std::optional<grammar::Number> greatest_sum;
};

/// A column or the list of a row.
struct Field {
  enum class Kind : std::uint8_t { Integer, Float, Word };
  using Gaps = std::vector<std::pair<std::string, grammar::Number>>;

  /// Its variable in the grammar.
  std::string name;
  std::size_t row = 0;
  std::size_t column = 0;
  bool is_list = false;
  /// The kind of line in which it stands, if its row has kinds.
  std::optional<std::string> line_kind;
  Kind kind = Kind::Integer;
  /// How many values the samples have, and how many different ones.
  std::size_t seen = 0;
  std::size_t different = 0;

  /// Of its value, or of a word's length.
  grammar::Number least;
  grammar::Number most;
  /// For each earlier field that stands once and is never below it, or never above it: the least
  /// gap between the two.
  Gaps gaps;
  Gaps gaps_below;
  /// An expression in earlier fields, in place of `most`.
  std::string bound;
  /// It counts lines, tokens, characters or vertices.
  bool is_count = false;
  bool is_vertex = false;
  int least_decimals = 0;
  int most_decimals = 0;

  /// For a word: the characters with which it begins if they stand nowhere else, and the others.
  std::string first_characters;
  std::string characters;
  /// For a word such as a time of day: the characters of each of its places.
  std::vector<std::string> places;
  /// The field that is its length, if any.
  std::string length;
  /// Set if it is always one of a few words.
  std::set<std::string> words;

  Rules rules;
};

struct Form {
  Layout layout;
  /// In the order of the input.
  std::vector<Field> fields;
  /// The fewer, the likelier.
  double bits = 0;

  bool stands_once(const Field& field) const {
    return !field.is_list && !layout.rows[field.row].times && !field.line_kind;
  }
  const Field& field_named(std::string_view name) const;
  /// As an expression, such as "n-1".
  std::string count_text(const CountSource& count) const;
  /// Whether it counts the tests of a file.
  bool counts_tests(const Field& field) const;
};

/// The forms whose grammars read all the samples, the likeliest first. Their limits are the least
/// and the most that the samples hold.
std::vector<Form> infer_forms(std::span<const std::string> samples);

/// In checktestdata.
std::string grammar_source(const Form& form);

bool is_small_prime(const grammar::Number& number);

}  // namespace tempter::custom
