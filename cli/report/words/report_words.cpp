#include "cli/report/words/report_words.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.h"
#include "cli/report/drawing.h"
#include "cli/report/words/cuts_text.h"
#include "cli/report/words/diagnosis_text.h"
#include "cli/report/words/note_text.h"
#include "cli/report/words/trial_text.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

constexpr std::size_t kStoredErrorBytes = 2000;

/// What the runs showed, and what follows from that.
std::pair<std::string, const char*> sequence_text(SequenceKind kind, std::size_t count) {
  const std::string cases = counted(count, "case");
  switch (kind) {
    case SequenceKind::TimingFile:
      return {fmt::format("This is the timing file, of {}.", cases), ""};
    case SequenceKind::LongFile:
      return {fmt::format("It fails on this long file of {}, and one case fewer passes.", cases),
              "The number of cases has no limit."};
    case SequenceKind::AnswersMissing:
      return {"It passes each of these alone, but does not give one answer for each.",
              "The input has any number of cases, up to the line 0 0 0."};
    case SequenceKind::FirstAnswerChanges:
      return {
          "It passes each of these alone, and its first answer changes when another case follows.",
          "Check the order of its output."};
    case SequenceKind::Stall:
      return {fmt::format("It answers each of these {} in time when the case is alone, but not "
                          "when they come together.",
                          cases),
              "So an earlier case leaves something behind that holds up a later one."};
    case SequenceKind::LeftOver:
      break;
  }
  return {fmt::format("It needs this sequence of {}, and passes each alone.", cases),
          "So something is left over from an earlier case."};
}

const char* finding_kind(Verdict verdict) {
  if (verdict == Verdict::WA || verdict == Verdict::PE) return kMismatch;
  return verdict == Verdict::TLE || verdict == Verdict::OLE ? kTimeout : kCrash;
}

}  // namespace

std::string summary_of(const SubmissionReport& report) {
  const ProgramCheck& check = report.check;
  if (check.verdict == Verdict::CE) return "does not compile";
  if (check.verdict == Verdict::JE) return "could not be judged: " + report.obstacle;
  if (check.failure) return trial_text(*check.failure);
  if (report.proof && report.proof->holds()) {
    return report.proof->provisos.empty() ? "proved right for every legal input"
                                          : "proved right for every legal input, with a proviso";
  }
  if (std::ranges::count(check.account, Shortfall::NoReference, &AccountEntry::shortfall) > 0) {
    std::uint64_t compared = 0;
    for (const AccountEntry& entry : check.account)
      compared += entry.compares_answers ? entry.run : 0;
    return fmt::format("keeps the limits on {}; {}", counted(check.cases, "case"),
                       compared == 0 ? "no answer was compared"
                                     : "right on the " + with_commas(compared) + " with an answer");
  }
  return fmt::format("right on all {} tried", counted(check.cases, "case"));
}

std::vector<Sentence> remarks_on(const SubmissionReport& report, bool has_cause) {
  const ProgramCheck& check = report.check;
  std::vector<Sentence> remarks;
  const auto observe = [&](std::string text) {
    remarks.emplace_back(std::move(text), Hints::Maze);
  };
  const auto hint = [&](std::string text) { remarks.emplace_back(std::move(text), Hints::Line); };
  if (check.shrinking_stopped_early) {
    observe(
        "Shrinking stopped early, as the program's runs take too long. A smaller input may fail "
        "too.");
  }
  if (check.sequence && check.failure && is_rejected(check.verdict)) {
    const auto [seen, inferred] = sequence_text(*check.sequence, check.failure->test.cases.size());
    observe(seen);
    if (*inferred != 0) hint(inferred);
  }
  // Evidence from the source outranks a likeness to a catalogued fault.
  if (!has_cause) {
    const std::vector<Sentence> likeness = diagnosis_text(report.diagnosis);
    remarks.insert(remarks.end(), likeness.begin(), likeness.end());
    if (report.explanation.reading == Explanation::Reading::Read) {
      hint("No line could be shown to be at fault, and there is no repair to offer.");
    } else if (report.explanation.reading == Explanation::Reading::Unreadable) {
      hint("Tempter could not parse the source, so it cannot name a line.");
    }
  }
  if (const std::optional<CutReport>& cuts = report.explanation.cuts;
      cuts && !check.failure && !cuts->cuts.empty() && !(report.proof && report.proof->holds())) {
    hint(proved_cuts_text(*cuts));
  }
  if (const std::optional<Failure>& second = check.second_failure;
      second && report.explanation.further_faults.empty()) {
    observe({fmt::format("It has a second failure: it {} on the case `{}`.", trial_text(*second),
                         on_one_line(second->test.cases[0]))});
  }
  if (const std::optional<FruitlessHunt>& hunt = check.hunt) {
    observe({fmt::format("A hunt of {:g} s {} found nothing.", hunt->seconds,
                         hunt->no_coverage
                             ? "without coverage (" + no_coverage_text(*hunt->no_coverage) + ")"
                             : "guided by its coverage")});
  }
  return remarks;
}

std::string given_text(const Failure& failure, const MazeEvidence& evidence) {
  const Verdict verdict = failure.trial.verdict;
  if (verdict == Verdict::RE) return "a runtime error";
  if (is_time_or_memory(verdict)) return "no answer within the limit";
  if (!evidence.prints_only_answers) {
    return '"' + printable(abbreviated(failure.trial.run.output, 30)) + '"';
  }
  return std::string(evidence.given ? yes_or_no(*evidence.given) : "nothing");
}

std::string output_excerpt(const Failure& failure) {
  return abbreviated(failure.trial.run.output,
                     200 + std::max(5 * failure.test.cases.size(), failure.test.expected.size()));
}

std::string no_coverage_text(const NoCoverage& no_coverage) {
  switch (no_coverage.reason) {
    case NoCoverage::Reason::BuildFails:
      return "it does not build with coverage: " + abbreviated(no_coverage.compiler_message, 200);
    case NoCoverage::Reason::BuildsDiffer:
      return "its coverage build fails where the real one does not";
    case NoCoverage::Reason::UsesFiles:
      return "it reads and writes files";
    case NoCoverage::Reason::Language:
      break;
  }
  return "only C and C++ source can be instrumented";
}

std::optional<Finding> finding_of(const SubmissionReport& report, const Problem& problem,
                                  bool strict) {
  const ProgramCheck& check = report.check;
  Finding finding;
  finding.verdict = name_of(check.verdict);
  finding.target = kSubmissionTarget;
  finding.submission = report.path;
  const auto note = std::ranges::find_if(
      check.notes, [](const Note& each) { return each.fails_strict() && each.test; });
  if (is_rejected(check.verdict) && check.failure) {
    finding.kind = finding_kind(check.verdict);
    finding.message = printable(report.path + " " + summary_of(report));
    finding.input = check.failure->test.text;
    finding.original = check.original_input;
    finding.report = errors_excerpt(check.failure->trial.run.errors, kStoredErrorBytes);
  } else if (strict && note != check.notes.end()) {
    const NoteText text = note_text(*note);
    const Test test = note->test.value_or(Test());
    finding.kind = note->kind() == NoteKind::UndefinedBehaviour ? kCrash : kMismatch;
    finding.message = printable(
        fmt::format("{} is rejected by --strict for {}: {}", report.path, text.kind, text.message));
    finding.input = problem.text_of(test.cases);
    finding.original = test.text;
  } else {
    return std::nullopt;
  }
  finding.signature = fmt::format("{}:submission:{}:{}", finding.kind, lower_case(finding.verdict),
                                  report.fingerprint);
  return finding;
}

}  // namespace tempter
