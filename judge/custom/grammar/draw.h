// Draws the values of a new input. The values of one statement share a style, such as sorted or
// all equal, because even draws almost never make the inputs on which programs fail.
#pragma once

#include <array>
#include <map>

#include "judge/custom/grammar/syntax.h"

namespace tempter::grammar {

/// How large an input is to be.
struct Scale {
  /// How far a count may rise above its least value.
  std::int64_t count = 0;
  /// How far another number may lie from its simplest value. Nothing for its whole range.
  std::optional<std::int64_t> magnitude;
  /// Counts within a loop stay least: many tiny cases, or many short rows.
  bool has_least_rounds = false;
};

inline constexpr Scale kLargest{kUnbounded, std::nullopt};

/// The number in the range that is nearest to zero.
Number simplest_between(const Number& least, const Number& most);

class Drawer {
 public:
  Drawer(Random& random, const Scale& scale) : random_(random), scale_(scale) {}

  /// A number of rounds or characters.
  std::int64_t count(std::int64_t least, std::int64_t most);
  /// The count that `read` gives. Within a loop, all of them may be small or equal.
  std::int64_t count(const Statement& read, std::int64_t least, std::int64_t most,
                     std::int64_t rounds_left);
  /// `rounds_left` is of the innermost loop. The magnitude is counted in `unit`s.
  Number integer(const Statement& read, Number least, Number most, std::int64_t rounds_left,
                 const Number& unit = 1);
  /// Its length is between the two if that is easily done.
  std::string text(const Statement& read, const Regex& regex, std::int64_t shortest,
                   std::int64_t longest);
  /// An outcome for a test that looks ahead.
  bool outcome(const Statement& test) { return random_.percent(habit_of(test).percent_true); }

  /// Lets the statements in `block` take new styles.
  void restyle(const Block& block);
  void restyle(const Statement& statement);
  /// From now on counts keep to at most half of the greatest so far.
  void halve_counts();
  /// While this is on, counts are spread over all sizes, as what was drawn did not fit.
  void set_retrying(bool is_retrying) { is_retrying_ = is_retrying; }

  const Scale& scale() const { return scale_; }
  Random& random() { return random_; }

 private:
  enum class Style : std::uint8_t {
    Even,
    AnySize,
    Limits,
    NearMost,
    AllMost,
    AllEqual,
    FewValues,
    Rising,
    Falling,
    Echo,
  };

  struct Habit {
    Style style = Style::Even;
    int percent_true = 50;
    std::vector<Number> first_values;
    std::optional<Number> previous;
    std::pair<Number, Number> first_range;
    /// How likely each character is. Zero until it is first needed.
    std::array<std::uint8_t, 256> weights{};
  };

  /// The words that one statement keeps to. Unlike a habit, it lasts for the whole input.
  struct Vocabulary {
    /// Zero if every word is drawn anew.
    std::size_t size = 0;
    std::vector<std::string> words;
  };

  Vocabulary& vocabulary_of(const Statement& read);
  Habit& habit_of(const Statement& statement);
  Number styled(Habit& habit, const Number& least, const Number& most, std::int64_t rounds_left);
  Number of_any_size(const Number& least, const Number& most);
  Number step_within(const Number& room, std::int64_t rounds_left);
  void append(std::string& text, Habit& habit, const Regex& regex, std::int64_t shortest,
              std::int64_t longest);
  char character(Habit& habit, const std::string& members);

  Random& random_;
  Scale scale_;
  bool is_retrying_ = false;
  std::int64_t greatest_count_ = 0;
  std::map<std::size_t, Habit> habits_;
  std::map<std::size_t, Vocabulary> vocabularies_;
  /// Of any statement.
  std::vector<Number> recent_;
};

}  // namespace tempter::grammar
