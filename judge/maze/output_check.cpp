#include "judge/maze/output_check.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/encoding.h"
#include "base/scan.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

constexpr std::size_t kShownBytesOfALine = 40;
constexpr std::string_view kSpacing = " \t\r\n";

/// Leaves in `output` whatever is neither an answer nor spacing.
std::vector<bool> take_answers(std::string_view& output) {
  std::vector<bool> answers;
  for (;;) {
    output.remove_prefix(std::min(output.size(), output.find_first_not_of(kSpacing)));
    const bool yes = output.starts_with("YES");
    if (!yes && !output.starts_with("NO")) return answers;
    answers.push_back(yes);
    output.remove_prefix(yes_or_no(yes).size());
  }
}

std::string without_spacing(std::string_view text) {
  std::string packed(text);
  std::erase_if(packed,
                [](char letter) { return kSpacing.find(letter) != std::string_view::npos; });
  return packed;
}

}  // namespace

std::string print_answers(const std::vector<bool>& answers) {
  std::string text;
  for (const bool yes : answers) text.append(yes_or_no(yes)).push_back('\n');
  return text;
}

std::vector<bool> answers_in(std::string_view output) { return take_answers(output); }

Comparison compare_output(std::string_view output, const std::vector<bool>& expected) {
  std::string_view rest = output;
  const bool lines_match = std::all_of(expected.begin(), expected.end(), [&](bool yes) {
    const std::string_view line = take_until(rest, "\n");
    return line.starts_with(yes_or_no(yes)) && trimmed(line) == yes_or_no(yes);
  });
  if (lines_match && trimmed(rest).empty()) return {.answers = expected.size()};

  rest = output;
  const std::vector<bool> answers = take_answers(rest);
  Comparison result{.answers = answers.size()};
  for (std::size_t index = 0; index < std::min(answers.size(), expected.size()); ++index) {
    if (answers[index] != expected[index]) result.wrong_cases.push_back(index);
  }
  if (without_spacing(output) == without_spacing(print_answers(expected))) {
    result.flaw = OutputFlaw::Spacing;
  } else if (trimmed(output).empty()) {
    result.flaw = OutputFlaw::Nothing;
  } else if (!result.wrong_cases.empty()) {
    result.flaw = OutputFlaw::WrongAnswer;
    result.expected = yes_or_no(expected[result.wrong_cases[0]]);
    result.got = yes_or_no(answers[result.wrong_cases[0]]);
  } else if (rest.empty()) {
    result.flaw = OutputFlaw::WrongNumberOfAnswers;
  } else {
    result.got = abbreviated(trimmed(take_until(rest, "\n")), kShownBytesOfALine);
    result.flaw = OutputFlaw::TextAfterAnswers;
    if (answers.size() >= expected.size()) return result;
    result.expected = yes_or_no(expected[answers.size()]);
    const bool is_an_answer = lower_case(result.got) == "yes" || lower_case(result.got) == "no";
    result.flaw = is_an_answer ? OutputFlaw::LetterCase : OutputFlaw::TextInPlaceOfAnswer;
  }
  return result;
}

}  // namespace tempter
