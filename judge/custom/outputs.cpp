#include "judge/custom/outputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/encoding.h"
#include "base/scan.h"

namespace tempter::custom {
namespace {

constexpr std::string_view kBlanks = " \t\r\n\f\v";
constexpr std::size_t kTokenBytesShown = 40;
constexpr std::size_t kRemarkBytes = 300;
constexpr double kSecondsForAChecker = 60;
constexpr int kAccepted = 42;
constexpr int kWrongAnswer = 43;
constexpr int kTestlibFails = 3;

std::string_view take_span(std::string_view& text, std::size_t length) {
  const std::string_view taken = text.substr(0, length);
  text.remove_prefix(taken.size());
  return taken;
}

std::optional<long double> number_in(std::string_view token) {
  if (token.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
  const std::string word(token);
  char* end = nullptr;
  const long double number = std::strtold(word.c_str(), &end);
  return *end == 0 && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

bool tokens_match(std::string_view expected, std::string_view got, const OutputRules& rules) {
  if (expected == got) return true;
  if (expected.empty() || got.empty()) return false;
  if (rules.absolute_tolerance || rules.relative_tolerance) {
    const std::optional<long double> right = number_in(expected);
    const std::optional<long double> given = number_in(got);
    if (right && given) {
      // A difference of exactly the tolerance must not fail by the rounding of either.
      constexpr long double kRounding = 1 + 1e-9L;
      const long double allowed =
          std::max<long double>(rules.absolute_tolerance.value_or(0),
                                rules.relative_tolerance.value_or(0) * std::abs(*right));
      return std::abs(*right - *given) <= allowed * kRounding;
    }
  }
  return !rules.is_case_sensitive && lower_case(expected) == lower_case(got);
}

OutputFlaw flaw_of(std::string_view expected, std::string_view got, std::string_view output) {
  if (expected.empty()) return OutputFlaw::TextAfterAnswers;
  if (!got.empty()) return OutputFlaw::WrongToken;
  return trimmed(output).empty() ? OutputFlaw::Nothing : OutputFlaw::EndsEarly;
}

}  // namespace

Comparison compare_tokens(std::string_view expected, std::string_view output,
                          const OutputRules& rules) {
  Comparison result{.answers = 1};
  if (expected == output) return result;
  std::size_t line = 1;
  std::size_t token = 0;
  for (std::string_view rest = output;;) {
    const std::string_view right_gap = take_span(expected, expected.find_first_not_of(kBlanks));
    const std::string_view gap = take_span(rest, rest.find_first_not_of(kBlanks));
    if (rules.is_space_sensitive && gap != right_gap && result.flaw == OutputFlaw::None) {
      result.flaw = OutputFlaw::WrongSpacing;
      result.line = line;
    }
    const auto breaks = static_cast<std::size_t>(std::ranges::count(gap, '\n'));
    line += breaks;
    token = breaks > 0 ? 1 : token + 1;
    const std::string_view right = take_span(expected, expected.find_first_of(kBlanks));
    const std::string_view got = take_span(rest, rest.find_first_of(kBlanks));
    if (right.empty() && got.empty()) return result;
    if (tokens_match(right, got, rules)) continue;
    // Long tokens are shown from a little before their first difference.
    const auto alike =
        static_cast<std::size_t>(std::ranges::mismatch(right, got).in1 - right.begin());
    const std::size_t skipped = alike < kTokenBytesShown - 5 ? 0 : alike - 10;
    const auto shown = [&](std::string_view text) {
      return (skipped > 0 ? "..." : "") + abbreviated(text.substr(skipped), kTokenBytesShown);
    };
    const OutputFlaw flaw = flaw_of(right, got, output);
    return {flaw, flaw == OutputFlaw::Nothing ? 0U : 1U, {0}, shown(right), shown(got), line,
            token};
  }
}

RunResult Checker::run_as(Convention convention, std::string_view input, std::string_view expected,
                          std::string_view output, const OutputRules& rules) const {
  const bool is_testlib = convention == Convention::Testlib;
  std::vector<std::string> arguments{"input", "answer", "feedback/"};
  arguments.insert(arguments.end(), rules.checker_arguments.begin(), rules.checker_arguments.end());
  if (is_testlib) arguments = {"input", "output", "answer"};
  return tool_.run(arguments, is_testlib ? "" : output, kSecondsForAChecker,
                   {{"input", input}, {"answer", expected}, {"output", is_testlib ? output : ""}},
                   "feedback/judgemessage.txt");
}

Checker::Convention Checker::convention_for(std::string_view input, std::string_view expected,
                                            const OutputRules& rules) const {
  const auto status_as = [&](Convention convention) {
    const RunResult run = run_as(convention, input, expected, expected, rules);
    return run.ending == Ending::Exited ? run.code : -1;
  };
  if (convention_ != Convention::Unknown) return convention_;
  const int status = status_as(Convention::Icpc);
  if (status == kAccepted) return convention_ = Convention::Icpc;
  // With the ICPC's statuses, testlib takes the folder for an answer, and refuses.
  const int other = status_as(Convention::Testlib);
  if (other == 0 || other == kAccepted) return convention_ = Convention::Testlib;
  return status == kWrongAnswer || other != kTestlibFails ? Convention::Icpc : Convention::Testlib;
}

Comparison Checker::ask(std::string_view input, std::string_view expected, std::string_view output,
                        const OutputRules& rules) const {
  const Convention convention = convention_for(input, expected, rules);
  const bool is_testlib = convention == Convention::Testlib;
  const RunResult run = run_as(convention, input, expected, output, rules);
  const int status = run.ending == Ending::Exited ? run.code : -1;
  if (status == kAccepted || (is_testlib && status == 0)) return {.answers = 1};
  Comparison result{OutputFlaw::RefusedByChecker, trimmed(output).empty() ? 0U : 1U, {0}};
  result.remark = abbreviated(trimmed(run.errors), kRemarkBytes);
  if (status != kWrongAnswer && (!is_testlib || (status != 1 && status != 2))) {
    result.flaw = OutputFlaw::CheckerFailed;
    result.remark = fmt::format("the checker {} {}, and must exit with {}{}{}", tool_.name(),
                                describe_ending(run), is_testlib ? "0, 1 or 2" : "42 or 43",
                                result.remark.empty() ? "" : ": ", result.remark);
  }
  return result;
}

Comparison Checker::judge(std::string_view input, std::string_view expected,
                          std::string_view output, const OutputRules& rules) const {
  Comparison result = ask(input, expected, output, rules);
  if (result.flaw != OutputFlaw::None || has_refused_nonsense_ ||
      compare_tokens(expected, output, {.absolute_tolerance = 0}).flaw == OutputFlaw::None) {
    return result;
  }
  if (ask(input, expected, kNonsense, rules).flaw != OutputFlaw::None) {
    has_refused_nonsense_ = true;
    return result;
  }
  return {.flaw = OutputFlaw::CheckerFailed,
          .remark = fmt::format("the checker {} accepts even nonsense as an output", tool_.name())};
}

}  // namespace tempter::custom
