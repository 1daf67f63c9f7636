#include "cli/report/words/note_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/encoding.h"
#include "cli/report/words/account_text.h"
#include "cli/report/words/portability_text.h"
#include "cli/report/words/trial_text.h"

namespace tempter {
namespace {

std::string_view form_text(InputFormKind form) {
  if (form == InputFormKind::CrLf) return "with CRLF line ends";
  return form == InputFormKind::TrailingBlanks ? "with a blank at the end of each line"
                                               : "without the closing 0 0 0";
}

struct NoteWording {
  std::size_t cases;

  std::string operator()(const SanitizerReport& report) const {
    return report.line == 0 ? report.what : fmt::format("line {}: {}", report.line, report.what);
  }

  std::string operator()(const BuildsDiffer& /*fact*/) const {
    return "it passes this input at -O2, and fails it when built for coverage";
  }

  std::string operator()(const BrokenByInputForm& broken) const {
    const Verdict verdict = broken.trial.verdict;
    const bool endless = verdict == Verdict::TLE || verdict == Verdict::OLE;
    return fmt::format("{}, it {}", form_text(broken.form),
                       endless ? "does not stop" : trial_text(broken.trial, cases));
  }

  std::string operator()(const BuiltWithRescues& built) const {
    return portability_text(built.rescues);
  }

  std::string operator()(const UnsteadyRuns& seen) const {
    std::vector<std::string> ways;
    ways.reserve(seen.failures.size());
    for (const auto& [verdict, count] : seen.failures) {
      ways.push_back(fmt::format("{} in {}", name_of(verdict), count));
    }
    if (seen.failed_runs() == seen.runs) {
      return fmt::format("it fails on this input in all {}, but in different ways: {}",
                         counted(seen.runs, "run"), fmt::join(ways, ", "));
    }
    const double percent = 100.0 * seen.failed_runs() / seen.runs;
    const std::string share = percent < 1    ? "under 1%"
                              : percent > 99 ? "over 99%"
                                             : fmt::format("{:.0f}%", percent);
    return fmt::format("it fails on this input only sometimes: in {} of {} runs ({}){}",
                       seen.failed_runs(), seen.runs, share,
                       ways.size() > 1 ? fmt::format("; {}", fmt::join(ways, ", ")) : "");
  }

  std::string operator()(const SlowOnTimingFile& slow) const {
    return fmt::format("{} takes it {:.2f} s of the {:g} s allowed",
                       slow.has_timing_file ? "the timing file" : "its slowest input", slow.seconds,
                       slow.time_limit);
  }

  std::string operator()(const Incomplete& incomplete) const {
    return fmt::format("{}", fmt::join(omission_texts(incomplete.missed), " "));
  }
};

}  // namespace

std::string_view name_of(NoteKind kind) {
  switch (kind) {
    case NoteKind::UndefinedBehaviour:
      return "undefined-behaviour";
    case NoteKind::Whitespace:
      return "whitespace";
    case NoteKind::Terminator:
      return "terminator";
    case NoteKind::Portability:
      return "portability";
    case NoteKind::Flaky:
      return "flaky";
    case NoteKind::Slow:
      return "slow";
    case NoteKind::Incomplete:
      break;
  }
  return "incomplete";
}

NoteText note_text(const Note& note) {
  const auto* sanitizer = std::get_if<SanitizerReport>(&note.fact);
  return {name_of(note.kind()),
          std::visit(NoteWording{note.test ? note.test->cases.size() : 0}, note.fact),
          sanitizer != nullptr ? abbreviated(sanitizer->source_line, 120) : ""};
}

}  // namespace tempter
