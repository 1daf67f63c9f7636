// Where a problem's inputs come from: a grammar, a generator, or the form of its samples.
#pragma once

#include <set>

#include "judge/custom/legality.h"

namespace tempter::custom {

/// An input on its way to being used.
struct Draft {
  enum class Origin : std::uint8_t { Given, Generator, Grammar, Inferred };

  std::string text;
  Origin origin = Origin::Inferred;
  /// Written from nothing, and so meant to be legal. An edit of another input often is not.
  bool is_written = false;
};

using LazyDraft = std::function<std::optional<Draft>()>;

/// Safe to use from several threads.
class Inputs {
 public:
  /// Throws InputError if the generator cannot be built.
  Inputs(const Description& problem, std::vector<std::string> samples, Legality& legality,
         const JudgeOptions& options, std::uint64_t seed, FactBook& facts);

  bool has_generator() const { return generator_ != nullptr; }
  /// Whether inputs can be written and changed by a grammar, be it given or inferred.
  bool has_form() const;
  /// Nothing can say what is legal, so no input from here may convict.
  bool is_guessing() const {
    return is_read_well_ && !legality_.can_decide() && !generator_ && !samples_.empty();
  }
  /// From now on a guess goes beyond the samples' values.
  void guess_boldly() const { is_bold_ = true; }
  /// The grammar by which inputs are written, be it given or inferred. Null if there is none.
  const grammar::Grammar* grammar() const {
    infer();
    return grammar_.get();
  }
  /// Infers the form now, if there is a need.
  void infer() const;
  bool starts_slowly() const { return generator_ && generator_->starts_slowly(); }

  bool is_legal(const Draft& draft) const;

  /// These throw HarnessError if the generator fails. The first are always the same.
  const std::vector<std::string>& first_generated() const;
  Draft next_generated() const;
  Draft generated_for(std::uint64_t seed) const;

  std::optional<Draft> written(const grammar::Scale& scale, Random& random) const;
  std::optional<Draft> mutant(const std::string& parent, std::span<const int> hints,
                              Random& random) const;

  /// Edits if `is_legal` can decide on them, and otherwise shorter inputs from the generator.
  std::vector<LazyDraft> smaller_forms(const std::string& input) const;
  /// Edits by the form that the generator's inputs seem to have. Nothing says that they are legal.
  std::vector<LazyDraft> guessed_forms(const std::string& input) const;

 private:
  using SharedGrammar = std::shared_ptr<const grammar::Grammar>;

  struct Shorter {
    bool operator()(const std::string& one, const std::string& other) const {
      return one.size() != other.size() ? one.size() < other.size() : one < other;
    }
  };

  /// Seeds are numbered from 0 in each run.
  std::string generate(std::uint64_t number) const;
  std::vector<std::string> likely_legal_inputs() const;
  std::vector<std::string> samples_for_inference() const;
  void guess_form() const;
  const SharedGrammar& current_grammar() const { return is_bold_ && bold_ ? bold_ : grammar_; }
  Draft::Origin origin_of_edits() const {
    return legality_.grammar() ? Draft::Origin::Grammar : Draft::Origin::Inferred;
  }
  SharedGrammar grammar_that_reads(const std::string& input) const;

  std::vector<std::string> samples_;
  const Legality& legality_;
  FactBook& facts_;
  std::unique_ptr<Tool> generator_;
  std::vector<std::vector<std::string>> generator_arguments_;
  std::function<bool(const std::string&)> is_read_well_;
  std::uint64_t first_seed_;

  mutable std::once_flag first_made_;
  mutable std::vector<std::string> first_generated_;
  mutable std::atomic<std::uint64_t> generated_;
  /// Attempts that showed the grammar to be endless or not computable, before any succeeded.
  mutable std::atomic<int> hopeless_attempts_{0};
  mutable std::atomic<bool> has_written_{false};

  mutable std::once_flag inferred_;
  mutable SharedGrammar grammar_;
  mutable SharedGrammar bold_;
  mutable std::atomic<bool> is_bold_{false};

  mutable std::mutex mutex_;
  mutable std::set<std::string, Shorter> shortest_generated_;
  /// The hashes of the first few different inputs of the generator, and how often it has run.
  mutable std::set<std::string> different_;
  mutable std::size_t generator_runs_ = 0;
  /// For an input that lies outside the inferred limits.
  mutable SharedGrammar fitted_;
};

}  // namespace tempter::custom
