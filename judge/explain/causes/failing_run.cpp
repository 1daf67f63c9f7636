#include "judge/explain/causes/failing_run.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/scan.h"
#include "judge/explain/causes/printed_pieces.h"
#include "judge/search/plan.h"

namespace tempter {

double FailingRun::seconds() const {
  // A shrunk input takes a moment, so Python's tenfold allowance would only be spent on a hang.
  constexpr double kMostAllowance = 2;
  return std::min(program_.time_limit(), kMostAllowance * program_.options().time_limit);
}

const std::optional<SanitizerReport>& FailingRun::sanitizer_report() const {
  if (std::exchange(is_sanitized_, true) || !program_.language().instrumentable) return report_;
  try {
    const Program* sanitized = &program_.sanitized();
    return report_ = tempter::sanitizer_report(*sanitized, run(*sanitized, test()));
  } catch (const CompileError&) {
    return report_;
  }
}

const std::vector<PrintedPiece>& FailingRun::pieces() const {
  if (!pieces_) pieces_ = printed_pieces(*this).value_or(std::vector<PrintedPiece>());
  return *pieces_;
}

const Trace& FailingRun::first_steps() const {
  if (!first_steps_) first_steps_ = tracer()->run(test().text, {.stop_when_full = true});
  return *first_steps_;
}

const RunResult& FailingRun::result_without_cases() const {
  if (!result_without_cases_) result_without_cases_ = run(program_, problem_.test_of({}));
  return *result_without_cases_;
}

Test FailingRun::sample() const { return sample_of(problem_); }

bool FailingRun::is_right(const RunResult& run) const {
  return run.succeeded() && problem_.compare(test(), run.output).flaw == OutputFlaw::None;
}

RunResult FailingRun::run(const Program& build, const Test& test, Request more) const {
  more.input = test.text;
  more.cpu_seconds = seconds();
  more.expected_output_bytes = test.expected.size();
  return Runner(build).fresh(more);
}

std::unique_ptr<Program> FailingRun::rewritten(std::vector<Rewrite> rewrites) const {
  std::multimap<std::size_t, Rewrite> by_place;
  for (Rewrite& one : rewrites) by_place.emplace(one.range.begin, std::move(one));
  std::string source;
  std::size_t copied = 0;
  for (const auto& [place, rewrite] : by_place) {
    const auto& [range, text] = rewrite;
    if (range.begin < copied) return nullptr;
    source.append(outline_.source(), copied, range.begin - copied).append(text);
    copied = range.end;
  }
  try {
    return program_.varied({.source = source.append(outline_.source(), copied)});
  } catch (const CompileError&) {
    return nullptr;
  }
}

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words = split(text, " \t\r\n");
  std::erase(words, "");
  return words;
}

std::vector<int> lines_of(const std::vector<const Node*>& nodes) {
  std::vector<int> lines;
  for (const Node* node : nodes) {
    if (std::ranges::count(lines, node->line) == 0) lines.push_back(node->line);
  }
  return lines;
}

}  // namespace tempter
