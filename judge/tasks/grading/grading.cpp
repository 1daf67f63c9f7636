#include "judge/tasks/grading/grading.h"

#include <fmt/format.h>

#include <array>
#include <map>

#include "base/errors.h"
#include "base/interrupt.h"
#include "base/log.h"

namespace tempter {
namespace {

constexpr double kShareOfTimeForBounds = 0.3;

void review_tests(Grading& grading, const custom::CustomProblem& problem) {
  std::map<std::string, fs::path> first_with;
  for (const custom::GivenTest& test : problem.description().tests) {
    const std::string input = custom::GivenCase{test}.input();
    const auto [first, is_new] = first_with.emplace(content_hash(input), test.input);
    // A sample is often among the secret tests too, on purpose.
    if (!is_new && first->second.parent_path().filename() != "sample")
      grading.flawed_tests.push_back({test.input, first->second});
    if (std::optional<custom::Refusal> refusal =
            is_new ? problem.legality().refusal_of(input) : std::nullopt)
      grading.flawed_tests.push_back({test.input, std::move(*refusal)});
  }
}

/// Some bounds are ruled out by an ASSERT or a validator, so it takes an input to show a gap.
void find_unreached_bounds(Grading& grading, const custom::CustomProblem& problem,
                           const GradingOptions& options) {
  const grammar::Grammar* grammar = problem.inputs().grammar();
  if (grammar == nullptr) return;
  grammar::Bounds missing = grammar->bounds();
  for (const custom::GivenCase& test : problem.given().all()) {
    if (missing.empty()) break;
    for (const grammar::Bound& bound : grammar->bounds_reached_by(test.input()))
      missing.erase(bound);
  }
  Random random(options.seed);
  for (const grammar::Bound& bound : missing) {
    for (const std::int64_t count :
         {std::int64_t{30}, std::int64_t{3}, std::int64_t{1000}, grammar::kLargest.count}) {
      options.require_time(kShareOfTimeForBounds);
      std::optional<std::string> input = grammar->aimed_at(bound, {count, std::nullopt}, random);
      if (!input || !grammar->bounds_reached_by(*input).contains(bound) ||
          problem.legality().refusal_of(*input))
        continue;
      grading.unreached.push_back({bound, std::move(*input)});
      break;
    }
  }
}

}  // namespace

Grading grade_tests(const custom::CustomProblem& problem, const SubmissionList& others,
                    const GradingOptions& options) {
  Grading grading;
  for (const custom::GivenCase& test : problem.given().all())
    grading.tests.push_back(test.files.input);
  const Plan plan(problem, options.seed);
  const std::array<std::pair<const char*, std::function<void()>>, 5> parts{{
      {"tests to validate", [&] { review_tests(grading, problem); }},
      {"bounds", [&] { find_unreached_bounds(grading, problem, options); }},
      {"programs", [&] { grade_programs(grading, problem, plan, others, options); }},
      {"inputs for the accepted solutions",
       [&] { find_disputes(grading, problem, plan, options); }},
      {"mutants", [&] { grade_mutants(grading, problem, plan, options); }},
  }};
  for (const auto& [name, part] : parts) {
    try {
      throw_if_interrupted();
      const LoggedStep step("grade", name);
      options.show_progress(name);
      part();
    } catch (const Interrupted&) {
      grading.left_out.push_back(fmt::format("some {}, after Ctrl-C", name));
    } catch (const HarnessError& error) {
      grading.left_out.push_back(fmt::format("some {}, as {}", name, error.what()));
    }
  }
  return grading;
}

}  // namespace tempter
