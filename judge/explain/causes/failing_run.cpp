#include "judge/explain/causes/failing_run.h"

#include <algorithm>
#include <map>

#include "base/scan.h"
#include "judge/search/plan.h"

namespace tempter {

double FailingRun::seconds() const {
  // A shrunk input takes a moment, so Python's tenfold allowance would only be spent on a hang.
  constexpr double kMostAllowance = 2;
  return std::min(program_.time_limit(), kMostAllowance * program_.options().time_limit);
}

Test FailingRun::sample() const { return sample_of(problem_); }

bool FailingRun::is_right(const RunResult& run) const {
  return run.succeeded() && problem_.compare(test(), run.output).flaw == OutputFlaw::None;
}

Command FailingRun::command(const Program& build, const fs::path& folder, const Test& test) const {
  Command command = build.command(folder, seconds(), test.expected.size());
  command.input = test.text;
  return command;
}

RunResult FailingRun::run(const Program& build, const Test& test) const {
  return build.run(test.text, seconds(), test.expected.size());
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
