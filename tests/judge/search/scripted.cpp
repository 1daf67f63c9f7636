#include "tests/judge/search/scripted.h"

#include <atomic>
#include <csignal>

#include "base/scan.h"

namespace tempter {

Input numbers(int first, int last) {
  Input cases;
  for (int number = first; number <= last; ++number) cases.push_back(fmt::format("{}\n", number));
  return cases;
}

Stage stage_of(Input cases, std::size_t cases_per_file, StageKind kind) {
  return {.name = "numbers",
          .kind = kind,
          .cases_per_file = cases_per_file,
          .make_cases = [cases = std::move(cases)](Random& /*random*/) { return cases; }};
}

EchoProblem::EchoProblem(std::vector<Stage> later) : stages_(std::move(later)) {
  stages_.insert(stages_.begin(), stage_of(numbers(1, 1), 1));
}

std::string EchoProblem::text_of(std::span<const Case> cases) const {
  std::string text;
  for (const Case& one : cases) text += one;
  return text;
}

Comparison EchoProblem::compare(const Test& test, std::string_view output) const {
  const std::vector<std::string_view> given = split(output, "\n");
  Comparison result{.answers = given.size()};
  for (std::size_t index = 0; index < std::min(given.size(), test.cases.size()); ++index) {
    if (trimmed(given[index]) != trimmed(test.cases[index])) result.wrong_cases.push_back(index);
  }
  if (output != test.expected) result.flaw = OutputFlaw::Spacing;
  if (given.size() != test.cases.size()) result.flaw = OutputFlaw::WrongNumberOfAnswers;
  if (!result.wrong_cases.empty()) result.flaw = OutputFlaw::WrongAnswer;
  return result;
}

Input EchoProblem::smaller_forms(const Case& failing) const {
  const int number = std::stoi(failing);
  if (number == 1) return {};
  return {numbers(number / 2, number / 2)[0], numbers(number - 1, number - 1)[0]};
}

Input EchoProblem::smallest_cases(const Case* bound, bool thorough) const {
  return numbers(1, std::min(thorough ? 50 : 3, bound != nullptr ? std::stoi(*bound) - 1 : 50));
}

Tester scripted(const Problem& problem, std::function<void(ScriptedProcess&)> script,
                const Allowance& allowance, Tester::WarmRun warm) {
  const auto run = [script = std::move(script), serial = std::make_shared<std::atomic<int>>(0)](
                       const Test& test, double cpu_seconds) {
    ScriptedProcess process{test, (*serial)++};
    RunResult result;
    result.ending = Ending::Exited;
    for (const Case& question : test.cases) {
      process.previous = std::exchange(process.number, std::stoi(question));
      process.answer = question;
      script(process);
      if (process.crashes || process.seconds > cpu_seconds) {
        result.ending = process.crashes ? Ending::Signalled : Ending::CpuLimit;
        result.code = SIGSEGV;
        break;
      }
      result.output += process.answer;
    }
    if (result.ending == Ending::Exited) result.code = 0;
    result.cpu_seconds = result.busy_seconds = std::min(process.seconds, cpu_seconds + 0.01);
    result.peak_bytes = process.peak_bytes;
    return result;
  };
  return {problem, run, allowance, std::move(warm)};
}

}  // namespace tempter
