#include <fmt/format.h>

#include "base/encoding.h"
#include "base/errors.h"
#include "cli/commands/commands.h"
#include "cli/options/own_problem.h"
#include "cli/options/shared.h"
#include "cli/report/formats/json.h"
#include "cli/report/formats/terminal.h"
#include "cli/report/layout.h"
#include "cli/report/words/form_text.h"
#include "cli/report/words/own_problem_text.h"
#include "judge/tasks/rivals.h"

namespace tempter {
namespace {

std::string as_comment(const std::string& text) {
  const std::string lines = wrapped(printable(text), 2);
  std::string comment;
  for (const std::string_view line : split(lines, "\n"))
    comment += fmt::format("#{}\n", line.substr(1));
  return comment;
}

ExitStatus run_infer(const Arguments& arguments) {
  constexpr std::size_t kLongestInferredSample = 1 << 20;
  const fs::path tests = arguments.operands()[0];
  custom::Description problem = fs::is_regular_file(tests) ? custom::Description{.tests = {{tests}}}
                                                           : custom::read_package(tests);
  if (problem.tests.empty()) throw InputError("{}: holds no input, such as 1.in", tests.string());
  problem.grammars.clear();
  if (arguments.has(option::kValidator))
    problem.validators.emplace_back(arguments.text(option::kValidator));
  const JudgeOptions options = custom::options_for_tools(option::judge(arguments));
  if (!problem.validators.empty() || !problem.package_validators.empty() ||
      arguments.has(option::kReference))
    require_sandbox(options);
  const custom::GivenTests given(problem);

  std::optional<custom::Tool> reference;
  if (arguments.has(option::kReference))
    reference.emplace(arguments.text(option::kReference), problem, options);
  const bool stops_at_the_end =
      reference && reads_well(reference->program(), given.all()[0].input(), true);
  problem.is_read_well = [&](const std::string& input) {
    return !reference || reads_well(reference->program(), input, stops_at_the_end);
  };

  custom::FactBook book;
  custom::Legality legality(problem, options, book);
  custom::Inputs(problem, given.inputs_up_to(kLongestInferredSample), legality, options, 0, book)
      .infer();
  const custom::ProblemFacts facts = book.read();
  if (facts.refused_sample)
    throw InputError("{}", refusal_text(tests.string(), *facts.refused_sample));
  if (!facts.form || facts.form->layout.fits_any_text()) throw formless_samples(given);

  const std::string grammar =
      as_comment(fmt::format("The samples look like: {}.", form_text(*facts.form))) +
      as_comment(facts.is_form_guessed
                     ? "This is a guess, with limits near the samples' values. Put in the "
                       "problem's own limits, and "
                       "delete each ASSERT that it does not promise."
                     : "The limits are those that the validator was seen to allow.") +
      custom::grammar_source(*facts.form);
  if (arguments.has(option::kJson)) {
    print_json({{"grammar", json_string(grammar)},
                {"form", json_string(form_text(*facts.form))},
                {"guessed", facts.is_form_guessed}});
  } else {
    print(grammar);
  }
  return ExitStatus::Clean;
}

}  // namespace

Subcommand infer_command() {
  using namespace option;
  return {
      "infer",
      "TESTS",
      "print a grammar that fits the inputs in a folder",
      "Guesses the form of a problem's input from its samples, and prints it in checktestdata, to "
      "be edited and given to "
      "--grammar. A reference helps to choose among forms, and a validator also gives the limits.",
      {kReference.saying("a correct program"), kValidator, kInclude, kToolsUnconfined, kJson},
      {"infer samples/ > input.ctd", "infer samples/ --validator validator.cpp"},
      run_infer};
}

}  // namespace tempter
