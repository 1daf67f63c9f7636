// `gen` and `validate`, which need no reference.
#include "base/encoding.h"
#include "base/errors.h"
#include "base/interrupt.h"
#include "base/sandbox/sandbox.h"
#include "cli/commands/own_problem.h"
#include "cli/options/shared.h"
#include "cli/report/formats/json.h"
#include "cli/report/formats/terminal.h"
#include "cli/report/words/own_problem_text.h"
#include "judge/custom/answers.h"

namespace tempter {
namespace {

constexpr std::size_t kLongestSample = 1 << 20;
constexpr int kAttemptsAtALegalInput = 60;
constexpr std::size_t kStepsOfSize = 100;
constexpr std::int64_t kTopCount = 1000;
constexpr int kPercentAtTheLimits = 5;

/// The problem's own programs run in the sandbox, and a grammar needs none.
JudgeOptions options_to_run_tools(const Arguments& arguments, const custom::Description& problem) {
  const JudgeOptions options = custom::options_for_tools(option::judge(arguments));
  if (!problem.generator.empty() || !problem.validators.empty() ||
      !problem.package_validators.empty()) {
    catch_interrupts();
    require_sandbox(options);
  }
  return options;
}

}  // namespace

ExitStatus generate_own_inputs(const Arguments& arguments, std::uint64_t count) {
  const custom::Description problem = option::own_problem(arguments);
  const JudgeOptions options = options_to_run_tools(arguments, problem);
  custom::FactBook facts;
  custom::Legality legality(problem, options, facts);
  const custom::Inputs inputs(problem, custom::GivenTests(problem).inputs_up_to(kLongestSample),
                              legality, options, 0, facts);
  if (!inputs.has_generator() && !inputs.has_form()) {
    throw InputError(
        "nothing can make an input: name a --grammar, a --generator, or a validator with some "
        "tests");
  }
  std::uint64_t seed = option::seed(arguments);
  Random random(seed);
  const auto next_draft = [&]() -> std::optional<custom::Draft> {
    if (inputs.has_generator()) return inputs.generated_for(seed++);
    if (random.percent(kPercentAtTheLimits)) return inputs.written(grammar::kLargest, random);
    const auto step = static_cast<std::size_t>(random.between(1, kStepsOfSize - 1));
    return inputs.written(grammar::growing_scale(step, kStepsOfSize, kTopCount, random), random);
  };
  for (int failures = 0; count > 0;) {
    const std::optional<custom::Draft> draft = next_draft();
    if (draft && inputs.is_legal(*draft)) {
      print(draft->text);
      --count;
      failures = 0;
    } else if (++failures == kAttemptsAtALegalInput) {
      complain_of_each(problem_warnings(facts.read()));
      throw HarnessError("{} attempts in a row gave no legal input", failures);
    }
  }
  return ExitStatus::Clean;
}

ExitStatus validate_own_input(const Arguments& arguments) {
  const custom::Description problem = option::own_problem(arguments);
  custom::FactBook facts;
  custom::Legality legality(problem, options_to_run_tools(arguments, problem), facts);
  legality.try_validators([&] { return custom::GivenTests(problem).inputs_up_to(kLongestSample); });
  if (!legality.can_decide()) {
    complain_of_each(problem_warnings(facts.read()));
    throw InputError("nothing says which inputs are legal: name a --grammar or a --validator");
  }
  const bool is_piped = arguments.operands().empty() || arguments.operands()[0] == "-";
  const std::string name = is_piped ? "stdin" : arguments.operands()[0];
  const std::optional<custom::Refusal> refusal =
      legality.refusal_of(read_file(is_piped ? "/dev/stdin" : name, limits::kMaxTestMb));
  const std::string text = refusal ? refusal_text(name, *refusal) : name + ": legal";
  if (arguments.has(option::kJson)) {
    print_json({{"legal", !refusal},
                {"cases", refusal ? 0 : 1},
                {"problem", refusal ? json_string(text) : Json()}});
  } else {
    print(printable(text) + "\n");
  }
  return refusal ? ExitStatus::Finding : ExitStatus::Clean;
}

}  // namespace tempter
