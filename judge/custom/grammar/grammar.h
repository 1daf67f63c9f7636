// The form of a problem's input, in the ICPC's checktestdata language. Every input that comes from
// here has been read back and found legal.
#pragma once

#include "judge/custom/grammar/edits.h"
#include "judge/custom/grammar/reader.h"
#include "judge/custom/grammar/writer.h"

namespace tempter::grammar {

/// Makes one input when it is called, or nothing if that turns out to be illegal or no different.
using Candidate = std::function<std::optional<std::string>()>;

/// Safe to use from several threads.
class Grammar {
 public:
  /// Throws InputError, which names the file, the line and the fault.
  Grammar(std::string_view source, std::string file_name);
  Grammar(const Grammar&) = delete;
  Grammar& operator=(const Grammar&) = delete;

  const std::string& file_name() const { return file_name_; }
  const Syntax& syntax() const { return syntax_; }

  /// Nothing if it is legal.
  std::optional<Violation> violation_in(std::string_view input) const;
  /// Nothing if it is illegal.
  std::optional<Choices> choices_in(std::string_view input) const;

  std::variant<std::string, Obstacle> generate(const Scale& scale, Random& random,
                                               bool* was_capped = nullptr) const;
  /// Those of its integers, and of its texts that have a longest length.
  Bounds bounds() const;
  Bounds bounds_reached_by(std::string_view input) const;
  /// An input that is likely to reach `bound`.
  std::optional<std::string> aimed_at(Bound bound, const Scale& scale, Random& random) const;
  /// What `choices` lack is drawn anew.
  std::optional<std::string> play_back(const Choices& choices, const Scale& scale,
                                       Random& random) const;
  /// Nothing if `parent` is illegal, or no change to it was legal.
  std::optional<std::string> mutant(std::string_view parent, std::span<const int> hints,
                                    Random& random) const;
  /// Simpler inputs like this one, the boldest first. They need the grammar to outlive them.
  std::vector<Candidate> smaller_forms(const std::string& input) const;

 private:
  std::variant<std::string, Obstacle> write_legal(const Writing& writing, Random& random) const;

  std::string file_name_;
  Syntax syntax_;
  Roles roles_;
};

/// The scale of input number `index` in a series that starts with the smallest and grows until
/// counts rise by `top`.
Scale growing_scale(std::size_t index, std::size_t inputs, std::int64_t top, Random& random);

}  // namespace tempter::grammar
