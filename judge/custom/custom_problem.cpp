#include "judge/custom/custom_problem.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/scan.h"
#include "base/shrinker.h"
#include "base/stopwatch.h"
#include "judge/custom/outputs.h"
#include "judge/custom/time_limit.h"
#include "judge/search/plan.h"

namespace tempter::custom {
namespace {

constexpr int kAttemptsAtAMutant = 300;
constexpr std::size_t kLongestSampleKept = 1 << 20;
/// For shrinking that decides no verdict.
constexpr double kSecondsToShrinkAside = 15;
constexpr double kSecondsForAnAdmittedInput = 10;

void shrink_aside(const Case& failing,
                  const std::function<std::vector<LazyDraft>(const Case&)>& forms_of,
                  const std::function<bool(const Draft&)>& still_fails) {
  const Stopwatch clock;
  std::set<std::string> tried;
  const auto failing_forms = [&](const Case& one) {
    std::vector<LazyCase> forms;
    for (LazyDraft& form : forms_of(one)) {
      forms.emplace_back([&, make = std::move(form)]() -> std::optional<Case> {
        const std::optional<Draft> draft =
            clock.seconds() < kSecondsToShrinkAside ? make() : std::nullopt;
        if (!draft || !tried.insert(content_hash(draft->text)).second || !still_fails(*draft))
          return {};
        return draft->text;
      });
    }
    return forms;
  };
  const ShrinkMoves<Case> moves{[](const Case&) { return Input(); },
                                [](const Case&, bool) { return Input(); },
                                {},
                                std::nullopt,
                                failing_forms};
  Shrinker<Case>(moves, [](const Input&) { return true; }).shrink({failing});
}

}  // namespace

CustomProblem::CustomProblem(Description description, const JudgeOptions& options,
                             std::uint64_t seed, int jobs)
    : description_(std::move(description)),
      given_(description_),
      legality_(description_, options_for_tools(options), facts_),
      references_(description_, options, facts_),
      inputs_(description_, given_.inputs_up_to(kLongestSampleKept), legality_,
              options_for_tools(options), seed, facts_),
      answers_(description_, given_, inputs_, references_, facts_),
      maker_(given_, inputs_, answers_, facts_, can_answer_new_inputs(),
             legality_.starts_slowly() || references_.starts_slowly() || inputs_.starts_slowly(),
             settle_time_limit(options, jobs), jobs),
      stages_(maker_.stages()) {
  for (const GivenCase& each : given_.all()) {
    if (each.has_answer() || !references_.is_empty() || description_.runs_without_answers) continue;
    throw InputError(
        "{}: has no .ans or .out file beside it, and there is no --reference to answer it",
        each.files.input.string());
  }
  if (given_.all().empty() && references_.is_empty() && !description_.runs_without_answers) {
    throw InputError(
        "nothing says what is right: name a correct program with --reference, or tests with "
        "--problem");
  }
  facts_.update([&](ProblemFacts& all) {
    all.given_tests = description_.tests.size();
    all.makes_inputs = maker_.makes_inputs();
  });
}

double CustomProblem::settle_time_limit(const JudgeOptions& options, int jobs) {
  references_.set_limits(with_derived_time_limit(options, description_, given_, references_, jobs));
  if (!description_.time_limit && !description_.accepted.empty() && !given_.all().empty())
    facts_.update([&](ProblemFacts& all) { all.derived_time_limit = limits().time_limit; });
  return limits().time_limit;
}

/// An answer file may be a hint for the checker, such as the best sum, and no output at all.
bool CustomProblem::can_answer_new_inputs() const {
  if (references_.is_empty()) return description_.runs_without_answers;
  const std::vector<GivenCase>& tests = given_.all();
  const auto test = std::ranges::find_if(tests, &GivenCase::has_answer);
  if (references_.checker() == nullptr || test == tests.end()) return true;
  const std::string input = test->input();
  const std::string answer = test->answer();
  const Consultation alone = references_.ask({input, test->files.rules});
  if ((!alone.dispute && !alone.checker_failure) ||
      !references_.ask({.input = input, .rules = test->files.rules, .expected = &answer}).answer) {
    return true;
  }
  facts_.update([](ProblemFacts& all) { all.are_answers_hints = true; });
  return false;
}

std::vector<InputForm> CustomProblem::input_forms() const {
  std::vector<InputForm> forms{{InputFormKind::CrLf, "\n", "\r\n"},
                               {InputFormKind::TrailingBlanks, "\n", " \n"}};
  if (stages_.empty() || references_.is_empty()) return {};
  const Plan plan(*this, 0);
  const Test sample = plan.file(0);
  if (sample.cases.empty() || !sample.has_answer) return {};
  // Where blanks are part of the input, the reference too gives another answer.
  std::erase_if(forms, [&](const InputForm& form) {
    Case changed = sample.text;
    replace_all(changed, form.from, form.to);
    const std::optional<std::string> heard = references_.ask({changed, description_.rules}).answer;
    return !heard || compare(sample, *heard).flaw != OutputFlaw::None;
  });
  return forms;
}

std::string CustomProblem::text_of(std::span<const Case> cases) const {
  if (cases.size() > 1) throw std::logic_error("the problem has one case to a file");
  return cases.empty() ? "" : cases[0];
}

Input CustomProblem::cases_in(std::string_view text, const std::string& /*name*/) const {
  return {with_plain_line_ends(std::string(text))};
}

bool CustomProblem::is_legal(const Case& question) const {
  return (!has_answer(question) && !references_.is_empty()) ||
         answers_.settle({question}, CaseMaker::kSecondsForASmallInput) ==
             Answers::Outcome::Answered;
}

Comparison CustomProblem::compare(const Test& test, std::string_view output) const {
  const Case& input = test.cases.empty() ? test.text : test.cases[0];
  if (!test.has_answer) return {};
  const GivenCase* given = given_.find(input);
  const Checker* checker = references_.checker();
  const auto against = [&](std::string_view expected, const OutputRules& rules) {
    // The checker has passed a reference's answer. A given one may be only a hint for it.
    const bool is_known_right = output == expected && !(given && given->has_answer());
    return checker && !is_known_right ? checker->judge(input, expected, output, rules)
                                      : compare_tokens(expected, output, rules);
  };
  Comparison comparison = against(test.expected, given ? given->files.rules : description_.rules);
  for (const GivenCase& repeat : given ? given_.repeats_of(*given) : std::vector<GivenCase>()) {
    if (comparison.flaw == OutputFlaw::None)
      comparison = against(repeat.answer(), repeat.files.rules);
  }
  return comparison;
}

bool CustomProblem::outputs_agree(const Test& test, std::string_view one,
                                  std::string_view other) const {
  const OutputRules& rules = answers_.rules_for(test.text);
  const auto is_right_if = [&](std::string_view right, std::string_view output) {
    const Checker* checker = references_.checker();
    return (checker ? checker->judge(test.text, right, output, rules)
                    : compare_tokens(right, output, rules))
               .flaw == OutputFlaw::None;
  };
  return one == other || (is_right_if(one, other) && is_right_if(other, one));
}

std::size_t CustomProblem::longest_right_output(const Test& test) const {
  // A checker may accept a much longer output. This makes the limit at least the ICPC's 8 MB.
  constexpr std::size_t kBytesWithAChecker = 2 << 20;
  if (!test.has_answer) return std::size_t{tempter::limits::kMaxLoadedFileMb} << 20;
  return std::max(test.expected.size(), references_.checker() != nullptr ? kBytesWithAChecker : 0);
}

bool CustomProblem::stands_by(const Test& test, Verdict verdict) const {
  return !test.cases.empty() && answers_.stands_by(test, verdict);
}

std::vector<LazyCase> CustomProblem::lazy_smaller_forms(const Case& failing) const {
  std::vector<LazyCase> forms;
  if (!maker_.makes_inputs()) return forms;
  const bool needs_answer = has_answer(failing);
  for (LazyDraft& form : inputs_.smaller_forms(failing)) {
    forms.emplace_back([this, needs_answer, make = std::move(form)]() -> std::optional<Case> {
      std::optional<Draft> draft = make();
      if (!draft) return std::nullopt;
      if (!needs_answer && !references_.is_empty() && !maker_.may_be_answered(draft->text.size())) {
        if (!answers_.admit_unasked(*draft)) return std::nullopt;
      } else if (answers_.settle(*draft, maker_.seconds_for_a_large_input()) !=
                 Answers::Outcome::Answered) {
        return std::nullopt;
      }
      return std::move(draft->text);
    });
  }
  return forms;
}

Input CustomProblem::fresh_cases(Random& random) const {
  if (answers_.is_discredited()) throw HarnessError("a reference has failed");
  Input cases = maker_.makes_inputs() ? maker_.fresh_cases(random) : Input();
  if (!cases.empty()) return cases;
  constexpr std::size_t kMostGivenCases = 48;
  constexpr std::size_t kMostGivenBytes = 64 << 10;
  std::vector<const GivenCase*> tests = maker_.answered_tests();
  random.shuffle(tests);
  for (const GivenCase* test : tests) {
    if (test->input_bytes <= kMostGivenBytes && cases.size() < kMostGivenCases)
      cases.push_back(test->input());
  }
  return cases.empty() && !tests.empty() ? Input{tests[0]->input()} : cases;
}

Input CustomProblem::mutant(const Input& parent, std::span<const int> hints, Random& random) const {
  for (int attempt = 0; attempt < kAttemptsAtAMutant; ++attempt) {
    if (answers_.is_discredited()) throw HarnessError("a reference has failed");
    std::optional<Case> made =
        maker_.mutant(parent.empty() ? nullptr : parent.data(), hints, random);
    if (made) return {std::move(*made)};
  }
  throw HarnessError("{} attempts in a row gave no legal input with an answer", kAttemptsAtAMutant);
}

FailureNotes CustomProblem::notes_on(const std::optional<Failure>& failure) const {
  const GivenCase* given = failure ? answers_.given(failure->test.text) : nullptr;
  return {given ? given->files.input.string() : ""};
}

std::optional<Failure> CustomProblem::unvalidated_failure(const Program& program,
                                                          const Failure& failure) const {
  const Verdict verdict = failure.trial.verdict;
  if (!inputs_.has_generator() || inputs_.has_form() || references_.is_empty() ||
      (verdict != Verdict::WA && verdict != Verdict::RE))
    return std::nullopt;
  std::optional<Failure> smallest;
  const auto still_fails = [&](const Draft& draft) {
    const std::optional<std::string> expected =
        references_.ask({draft.text, description_.rules}).answer;
    if (!expected) return false;
    Failure outcome{{{draft.text}, draft.text, *expected},
                    {.verdict = failure.trial.verdict, .allowance = failure.trial.allowance}};
    const RunResult& run = outcome.trial.run =
        program.run(draft.text, program.time_limit(), expected->size());
    if (run.ending != failure.trial.run.ending || run.code != failure.trial.run.code) return false;
    outcome.trial.comparison = compare(outcome.test, run.output);
    const OutputFlaw flaw = outcome.trial.comparison.flaw;
    if (run.succeeded() && (flaw == OutputFlaw::None || flaw == OutputFlaw::CheckerFailed))
      return false;
    smallest = std::move(outcome);
    return true;
  };
  shrink_aside(
      failure.test.text, [&](const Case& one) { return inputs_.guessed_forms(one); }, still_fails);
  return smallest;
}

bool CustomProblem::do_references_print_nothing() const {
  if (references_.is_empty() || references_.checker() != nullptr || answers_.has_seen_output() ||
      std::ranges::any_of(given_.all(), &GivenCase::has_answer)) {
    return false;
  }
  // The first few inputs may well have an empty answer.
  Random random(0);
  const bool has_answered = maker_.makes_inputs() ? !maker_.fresh_cases(random).empty()
                                                  : !maker_.answered_tests().empty();
  return has_answered && !answers_.has_seen_output();
}

std::optional<std::string> CustomProblem::obstacle(const Test* failing) const {
  const GivenCase* given = failing ? given_.find(failing->text) : nullptr;
  if (given && given->has_answer()) return std::nullopt;
  const ProblemFacts known = facts();
  if (answers_.is_discredited() || (!failing && known.dispute)) return "a reference has failed";
  if (do_references_print_nothing()) return "the reference prints nothing, on any input";
  if (!failing && known.few_generated_inputs && given_.all().empty() && !inputs_.has_form()) {
    return fmt::format("the generator makes only {}, which is too few for a verdict",
                       counted(*known.few_generated_inputs, "different input"));
  }
  return std::nullopt;
}

std::optional<Refusal> CustomProblem::refusal_of(const std::string& input) const {
  return answers_.given(input) ? std::nullopt : legality_.refusal_of(input);
}

Answers::Outcome CustomProblem::admit(const std::string& input, bool asks_all) const {
  return answers_.settle({input, Draft::Origin::Given}, kSecondsForAnAdmittedInput, asks_all);
}

Dispute CustomProblem::shrunk(Dispute dispute) const {
  if (!maker_.makes_inputs()) return dispute;
  const auto still_disputed = [&](const Draft& draft) {
    if (!inputs_.is_legal(draft)) return false;
    std::optional<Dispute> again =
        references_.ask({draft.text, description_.rules, 1, true, true}).dispute;
    if (!again || again->reference != dispute.reference ||
        again->run.succeeded() != dispute.run.succeeded()) {
      return false;
    }
    dispute = std::move(*again);
    return true;
  };
  shrink_aside(
      Case(dispute.input), [&](const Case& one) { return inputs_.smaller_forms(one); },
      still_disputed);
  return dispute;
}

}  // namespace tempter::custom
