#include "problems/bone/output_check.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/encoding.h"
#include "base/scan.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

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

Verdict compare_output(std::string_view output, const std::vector<bool>& expected) {
  std::string_view rest = output;
  const bool lines_match = std::all_of(expected.begin(), expected.end(), [&](bool yes) {
    const std::string_view line = take_until(rest, "\n");
    return line.starts_with(yes_or_no(yes)) && trimmed(line) == yes_or_no(yes);
  });
  if (lines_match && trimmed(rest).empty()) return Verdict::AC;
  return without_spacing(output) == without_spacing(print_answers(expected)) ? Verdict::PE
                                                                             : Verdict::WA;
}

std::string describe_output(std::string_view output, const std::vector<bool>& expected) {
  if (compare_output(output, expected) == Verdict::PE) {
    return "has the right answers, but not each alone at the start of its own line";
  }
  if (trimmed(output).empty()) return "prints nothing";
  std::string_view rest = output;
  const std::vector<bool> answers = take_answers(rest);
  const auto [given, wanted] =
      std::mismatch(answers.begin(), answers.end(), expected.begin(), expected.end());
  if (given != answers.end() && wanted != expected.end()) {
    return *wanted ? "says NO where a path exists" : "says YES where no path exists";
  }
  if (rest.empty()) {
    return fmt::format("prints {} for {}", counted(answers.size(), "answer"),
                       counted(expected.size(), "case"));
  }
  const std::string line = abbreviated(trimmed(take_until(rest, "\n")), 40);
  if (wanted == expected.end()) return fmt::format("prints '{}' after its answers", line);
  if (lower_case(line) == "yes" || lower_case(line) == "no") {
    return fmt::format(
        "prints '{}', but letter case matters: the judge wants YES or NO in capitals", line);
  }
  return fmt::format("prints '{}' where {} should stand", line, yes_or_no(*wanted));
}

}  // namespace tempter
