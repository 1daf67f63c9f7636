#include "judge/custom/inputs.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/log.h"
#include "base/scan.h"
#include "judge/custom/grammar/value_writer.h"
#include "judge/custom/infer/guess.h"

namespace tempter::custom {
namespace {

constexpr std::uint64_t kFirstInputs = 10;
constexpr double kSecondsForAGenerator = 10;
/// Runs with different --seed do not share seeds, and every seed fits in an int.
constexpr std::uint64_t kSeedsOfARun = 1'000'003;
constexpr std::uint64_t kSeedModulus = 2'000'000'011;
/// A failure is looked for again among the shortest inputs of this many seeds.
constexpr std::uint64_t kSeedsForShrinking = 200;
constexpr std::size_t kShortestKept = 200;
constexpr std::size_t kLongestKeptBytes = 1 << 20;
/// A generator that has fewer has not been seen to heed its seed.
constexpr std::size_t kFewestDifferentInputs = 10;
constexpr int kMostHopelessAttempts = 3;
constexpr std::size_t kMostSamples = 12;
constexpr std::size_t kLongestSampleBytes = 20'000;

std::vector<LazyDraft> drafts_by(const std::shared_ptr<const grammar::Grammar>& grammar,
                                 const std::string& input, Draft::Origin origin) {
  std::vector<LazyDraft> drafts;
  if (!grammar) return drafts;
  for (grammar::Candidate& candidate : grammar->smaller_forms(input)) {
    drafts.emplace_back([grammar, origin, make = std::move(candidate)]() -> std::optional<Draft> {
      std::optional<std::string> text = make();
      return text ? std::optional(Draft{std::move(*text), origin}) : std::nullopt;
    });
  }
  return drafts;
}

std::shared_ptr<const grammar::Grammar> grammar_of(const Form& form) {
  return std::make_shared<const grammar::Grammar>(grammar_source(form), "the inferred grammar");
}

std::vector<std::string> with_seed(std::vector<std::string> arguments, std::uint64_t seed) {
  if (std::ranges::none_of(arguments,
                           [](const std::string& word) { return has_text(word, "{seed}"); }))
    arguments.emplace_back("{seed}");
  for (std::string& word : arguments) replace_all(word, "{seed}", std::to_string(seed));
  return arguments;
}

}  // namespace

Inputs::Inputs(const Description& problem, std::vector<std::string> samples, Legality& legality,
               const JudgeOptions& options, std::uint64_t seed, FactBook& facts)
    : samples_(std::move(samples)),
      legality_(legality),
      facts_(facts),
      generator_arguments_(problem.generator_arguments),
      is_read_well_(problem.is_read_well),
      first_seed_(seed % kSeedModulus * kSeedsOfARun),
      generated_(kFirstInputs) {
  if (generator_arguments_.empty()) generator_arguments_.emplace_back();
  if (!problem.generator.empty())
    generator_ = std::make_unique<Tool>(problem.generator, problem, options);
  if (legality.grammar()) {
    // The grammar outlives this, so the pointers own nothing.
    grammar_ = SharedGrammar(SharedGrammar(), legality.grammar());
  }
  facts.update([&](ProblemFacts& all) {
    all.generator = generator_ ? generator_->name() : "";
    all.grammar = grammar_ ? grammar_->file_name() : "";
  });
  legality.try_validators([&] { return likely_legal_inputs(); });
}

std::vector<std::string> Inputs::likely_legal_inputs() const {
  std::vector<std::string> inputs = samples_for_inference();
  Random random(0);
  for (std::size_t step = 0; grammar_ && inputs.size() < kMostSamples && step < kMostSamples;
       ++step) {
    if (auto draft = written(grammar::growing_scale(step, kMostSamples, 12, random), random))
      inputs.push_back(std::move(draft->text));
  }
  return inputs;
}

bool Inputs::has_form() const {
  return is_guessing() ||
         (legality_.can_decide() && (legality_.grammar() || generator_ || !samples_.empty()));
}

bool Inputs::is_legal(const Draft& draft) const {
  using enum Draft::Origin;
  if (draft.origin == Given || is_guessing()) return true;
  if (draft.origin != Generator && !legality_.can_decide()) return false;
  std::optional<Refusal> refusal = legality_.refusal_of(draft.text, draft.origin == Grammar);
  if (refusal && draft.origin == Generator) {
    facts_.update([&](ProblemFacts& all) {
      if (all.illegal_inputs++ == 0) all.first_refusal = refusal;
    });
  }
  if (draft.is_written) {
    facts_.update([&](ProblemFacts& all) {
      ++all.written_inputs;
      if (refusal && all.refused_written++ == 0) all.first_refused_written = refusal;
    });
  }
  return !refusal;
}

Draft Inputs::generated_for(std::uint64_t seed) const {
  RunResult run = generator_->run_quickly(
      with_seed(generator_arguments_[seed % generator_arguments_.size()], seed), "",
      kSecondsForAGenerator);
  if (!run.succeeded() || run.output.empty()) {
    const std::string_view errors = trimmed(run.errors);
    throw HarnessError("the generator {} {} with the seed {}{}{}", generator_->name(),
                       run.succeeded() ? "prints nothing" : describe_ending(run), seed,
                       errors.empty() ? "" : ": ",
                       abbreviated(errors.substr(errors.rfind('\n') + 1), 200));
  }
  return {with_plain_line_ends(std::move(run.output)), Draft::Origin::Generator};
}

std::string Inputs::generate(std::uint64_t number) const {
  std::string input = generated_for((first_seed_ + number) % kSeedModulus + 1).text;
  const std::lock_guard lock(mutex_);
  if (different_.size() < kFewestDifferentInputs) {
    different_.insert(content_hash(input));
    const bool has_few = different_.size() < kFewestDifferentInputs &&
                         ++generator_runs_ >= 3 * different_.size() + kFirstInputs;
    facts_.update([&](ProblemFacts& all) {
      all.few_generated_inputs = has_few ? std::optional(different_.size()) : std::nullopt;
    });
  }
  if (input.size() <= kLongestKeptBytes) shortest_generated_.insert(input);
  if (shortest_generated_.size() > kShortestKept)
    shortest_generated_.erase(std::prev(shortest_generated_.end()));
  return input;
}

const std::vector<std::string>& Inputs::first_generated() const {
  std::call_once(first_made_, [&] {
    std::vector<std::string> made;
    for (std::uint64_t number = 0; generator_ && number < kFirstInputs; ++number) {
      made.push_back(generate(number));
    }
    const bool is_unsteady = generator_ && (generate(0) != made[0] || generate(1) != made[1]);
    facts_.update([&](ProblemFacts& all) { all.generator_is_unsteady = is_unsteady; });
    first_generated_ = std::move(made);
  });
  return first_generated_;
}

Draft Inputs::next_generated() const {
  first_generated();  // finds out whether it heeds its seed
  return {generate(generated_++), Draft::Origin::Generator};
}

std::vector<std::string> Inputs::samples_for_inference() const {
  std::set<std::string, Shorter> all(samples_.begin(), samples_.end());
  all.insert(first_generated().begin(), first_generated().end());
  std::vector<std::string> chosen;
  for (std::string sample : all) {
    if (chosen.size() == kMostSamples || (!chosen.empty() && sample.size() > kLongestSampleBytes))
      break;
    if (!sample.ends_with('\n')) sample += '\n';
    chosen.push_back(std::move(sample));
  }
  return chosen;
}

void Inputs::guess_form() const {
  std::vector<std::string> samples = samples_for_inference();
  std::ranges::transform(samples, samples.begin(), without_stray_blanks);
  const std::optional<Form> form = best_form(samples, is_read_well_);
  if (!form) return;
  const Form near = with_guessed_limits(*form, Reach::Near);
  grammar_ = grammar_of(near);
  bold_ = grammar_of(with_guessed_limits(*form, Reach::Bold));
  facts_.update([&](ProblemFacts& all) {
    all.form = near;
    all.is_form_guessed = true;
  });
}

void Inputs::infer() const {
  std::call_once(inferred_, [&] {
    if (is_guessing()) guess_form();
    if (grammar_ || !has_form() || is_guessing()) return;
    const LoggedStep step("the samples", "learn their form from the validator");
    const InputTest is_legal = [&](const std::string& input) {
      return !legality_.refusal_of(input);
    };
    std::vector<std::string> samples = samples_for_inference();
    std::optional<Refusal> refusal;
    std::erase_if(samples, [&](const std::string& sample) {
      refusal = legality_.refusal_of(sample);
      return refusal.has_value();
    });
    std::optional<Form> form = best_form(samples, is_legal);
    facts_.update([&](ProblemFacts& all) {
      all.inferred_from = form ? samples.size() : 0;
      if (samples.empty() && !samples_.empty()) all.refused_sample = refusal;
    });
    if (!form) return;
    probe_limits(*form, samples, is_legal);
    grammar_ = grammar_of(*form);
    facts_.update([&](ProblemFacts& all) { all.form = form; });
  });
}

std::optional<Draft> Inputs::written(const grammar::Scale& scale, Random& random) const {
  infer();
  if (!grammar_ || (!has_written_ && hopeless_attempts_ >= kMostHopelessAttempts))
    return std::nullopt;
  bool was_capped = false;
  std::variant<std::string, grammar::Obstacle> made =
      current_grammar()->generate(scale, random, &was_capped);
  auto* text = std::get_if<std::string>(&made);
  if (text) {
    has_written_ = true;
  } else if (std::get<grammar::Obstacle>(made).kind >= grammar::Obstacle::Kind::TooLong) {
    ++hopeless_attempts_;
  }
  // A shorter one was capped only on its way to meeting a bound on a sum.
  if (text && was_capped && std::ssize(*text) > grammar::kLongestInputBytes / 6)
    facts_.update([](ProblemFacts& all) { all.was_length_capped = true; });
  if (legality_.grammar()) {
    facts_.update([&](ProblemFacts& all) {
      ++all.attempts;
      if (text) return;
      ++all.failed_attempts;
      all.obstacle = std::get<grammar::Obstacle>(made);
    });
  }
  if (!text) return std::nullopt;
  return Draft{std::move(*text), origin_of_edits(), true};
}

std::optional<Draft> Inputs::mutant(const std::string& parent, std::span<const int> hints,
                                    Random& random) const {
  infer();
  std::optional<std::string> text =
      grammar_ ? current_grammar()->mutant(parent, hints, random) : std::nullopt;
  if (!text) return std::nullopt;
  return Draft{std::move(*text), origin_of_edits()};
}

/// Limits need no probing here: with a validator, whatever is too small is refused.
Inputs::SharedGrammar Inputs::grammar_that_reads(const std::string& input) const {
  std::vector<std::string> samples = samples_for_inference();
  const std::lock_guard lock(mutex_);
  if (fitted_ && !fitted_->violation_in(input)) return fitted_;
  samples.push_back(input);
  const std::optional<Form> form = best_form(samples, {});
  if (!form) return nullptr;
  Form wide = with_guessed_limits(*form, Reach::Bold);
  // This one is for shrinking, and samples seldom reach down to the limit.
  for (Field& field : wide.fields) {
    if (field.kind == Field::Kind::Integer) field.least = std::min(field.least, grammar::Number(1));
  }
  fitted_ = grammar_of(wide);
  return fitted_;
}

std::vector<LazyDraft> Inputs::smaller_forms(const std::string& input) const {
  std::vector<LazyDraft> drafts;
  if (has_form()) {
    infer();
    const auto reads_it = [&](const SharedGrammar& one) {
      return one && (legality_.grammar() || !one->violation_in(input));
    };
    drafts = drafts_by(reads_it(grammar_) ? grammar_
                       : reads_it(bold_)  ? bold_
                                          : grammar_that_reads(input),
                       input, origin_of_edits());
  }
  if (!generator_ || !drafts.empty()) return drafts;
  while (generated_ < kSeedsForShrinking) next_generated();
  const std::lock_guard lock(mutex_);
  for (const std::string& other : shortest_generated_) {
    if (other.size() >= input.size()) break;
    drafts.emplace_back([other] { return Draft{other, Draft::Origin::Generator}; });
  }
  return drafts;
}

std::vector<LazyDraft> Inputs::guessed_forms(const std::string& input) const {
  return drafts_by(grammar_that_reads(input), input, Draft::Origin::Inferred);
}

}  // namespace tempter::custom
