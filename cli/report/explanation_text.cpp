#include "cli/report/explanation_text.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/scan.h"
#include "cli/report/cuts_text.h"
#include "cli/report/repair_text.h"
#include "cli/report/source_cause_text.h"
#include "cli/report/walk_text.h"
#include "explain/causes/source_cause.h"

namespace tempter {
namespace {

constexpr std::size_t kMostLinesShown = 5;
constexpr std::size_t kMostBytesOfALine = 300;

std::size_t indentation_of(std::string_view line) {
  return std::min(line.find_first_not_of(" \t"), line.size());
}

/// A cut is the cause if it accounts for the failing case and nothing more exact is known: a repair
/// may show that the fault is in a formula that the cut only uses.
void add_unsound_cuts(const CutReport& report, ExplanationText& text) {
  for (const Cut& cut : report.cuts) {
    if (!cut.is_confirmed_wrong() ||
        (text.cause && std::ranges::count(text.cause->lines, cut.line) > 0))
      continue;
    if (cut.in_failing_case && !text.cause) {
      text.cause = cut_cause(cut, report);
      continue;
    }
    if (cut.in_failing_case && text.cause) text.cause->lines.push_back(cut.line);
    text.observations.push_back(cut_cause(cut, report));
  }
}

}  // namespace

ExplanationText explanation_text(const SubmissionReport& report) {
  const Explanation& explanation = report.explanation;
  ExplanationText text;
  const auto offer = [&](CauseText evidence) {
    if (text.cause) {
      text.observations.push_back(std::move(evidence));
    } else {
      text.cause = std::move(evidence);
    }
  };
  const std::optional<SourceCause>& source = explanation.source_cause;
  if (source && names_the_fault(*source)) offer(cause_text(*source));
  std::optional<CauseText> walk;
  if (explanation.walk) walk = walk_text(*explanation.walk);
  if (explanation.repair && !text.cause) {
    CauseText repaired = repair_cause(*explanation.repair, report.check.verdict);
    if (walk && !walk->lines.empty() && repaired.lines == std::vector{walk->lines[0]}) {
      // The walk says why that very line is wrong, and the diff shows the change.
      repaired = *walk;
      walk.reset();
      repaired.lines.resize(1);
    }
    offer(std::move(repaired));
  }
  // A stack overflow or an endless loop is where the fault shows, and the walk says what it is.
  if (walk && !walk->lines.empty()) {
    offer(*walk);
    walk.reset();
  }
  if (explanation.cuts) add_unsound_cuts(*explanation.cuts, text);
  if (source && !names_the_fault(*source)) offer(cause_text(*source));
  if (walk) text.observations.push_back(*walk);
  return text;
}

std::vector<ShownLine> shown_lines(const Explanation& explanation, std::vector<int> lines) {
  std::erase_if(lines,
                [&](int line) { return line < 1 || line > std::ssize(explanation.source_lines); });
  lines.resize(std::min(lines.size(), kMostLinesShown));
  std::ranges::sort(lines);
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  std::size_t shared = SIZE_MAX;
  for (const int line : lines) {
    shared = std::min(shared, indentation_of(explanation.source_lines[line - 1]));
  }
  std::vector<ShownLine> shown;
  shown.reserve(lines.size());
  for (const int line : lines) {
    shown.push_back(
        {line, abbreviated(explanation.source_lines[line - 1].substr(shared), kMostBytesOfALine)});
  }
  return shown;
}

std::string changed_lines_text(const Repair& repair) {
  std::vector<std::string_view> lines = split(repair.patch.readable_diff, "\n");
  const auto is_hunk_header = [](std::string_view line) { return line.starts_with("@@"); };
  lines.erase(lines.begin(), std::ranges::find_if(lines, is_hunk_header));
  const auto is_change = [](std::string_view line) {
    return line.starts_with('-') || line.starts_with('+');
  };
  std::size_t shared = SIZE_MAX;
  for (const std::string_view line : lines) {
    if (is_change(line)) shared = std::min(shared, indentation_of(line.substr(1)));
  }
  std::string text;
  bool lies_apart = false;
  for (std::string_view line : lines) {
    if (!is_change(line)) {
      lies_apart = !text.empty() && (lies_apart || !line.starts_with('\\'));
      continue;
    }
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (std::exchange(lies_apart, false)) text += "...\n";
    text +=
        fmt::format("{}  {}\n", line[0], abbreviated(line.substr(1 + shared), kMostBytesOfALine));
  }
  return text;
}

}  // namespace tempter
