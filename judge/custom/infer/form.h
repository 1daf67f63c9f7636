// The form of an input as far as samples show it: its layout, and what stands in each place.
#pragma once

#include <set>

#include "judge/custom/grammar/number.h"
#include "judge/custom/infer/layout.h"

namespace tempter::custom {

/// A column or the list of a row.
struct Field {
  enum class Kind : std::uint8_t { Integer, Float, Word };

  /// Its variable in the grammar.
  std::string name;
  std::size_t row = 0;
  bool is_list = false;
  Kind kind = Kind::Integer;
  /// Of its value, or of a word's length.
  grammar::Number least;
  grammar::Number most;
  /// For each earlier field that stands once and is never below it: the least gap between the two.
  std::vector<std::pair<std::string, grammar::Number>> gaps;
  /// An expression in earlier fields, in place of `most`.
  std::string bound;
  /// It counts lines, tokens or characters.
  bool is_count = false;

  int least_decimals = 0;
  int most_decimals = 0;
  /// For a word: the characters with which it begins if they stand nowhere else, and the others.
  std::string first_characters;
  std::string characters;
  /// The field that is its length, if any.
  std::string length;
  /// Set if it is always one of a few words.
  std::set<std::string> words;

  // What holds in every sample. It is only kept where a validator insists on it.
  bool is_prime = false;
  bool is_distinct = false;
  /// "<" or "!=" if the column before it stands in that relation to it.
  std::string relation;
  /// With the column before it, its rows are the edges of a tree.
  bool is_tree = false;
};

struct Form {
  Layout layout;
  /// In the order of the input.
  std::vector<Field> fields;
};

/// Nothing if no layout fits. Its limits are the least and the most that the samples hold.
std::optional<Form> infer_form(std::span<const std::string> samples);

enum class GrammarUse : std::uint8_t {
  /// To read, mutate and shrink inputs.
  Reading,
  /// To write new ones. It may allow less, such as a tree only with each parent before its child.
  Writing,
};

/// In checktestdata.
std::string grammar_source(const Form& form, GrammarUse use);

/// Widens the limits of `form` to what `is_legal` allows, and drops the rules that it does not
/// insist on, by asking it about changed samples.
void probe_limits(Form& form, std::span<const std::string> samples,
                  const std::function<bool(const std::string&)>& is_legal);

/// For want of a validator: drops the rules that few values could show by chance, and lets sizes
/// and values fall to 1.
void guess_limits(Form& form);

bool is_small_prime(const grammar::Number& number);

}  // namespace tempter::custom
