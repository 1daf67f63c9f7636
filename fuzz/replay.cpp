#include "fuzz/replay.h"

#include "base/encoding.h"
#include "fuzz/target_runner.h"
#include "oracle/text/case_reader.h"

namespace tempter {
namespace {

/// A sanitized process takes 20 ms to start, so one serves many entries.
constexpr std::size_t kEntriesPerProcess = 256;

/// In a longer replay, only findings are shown with their answers.
constexpr std::size_t kMostEntriesShown = 10;
constexpr std::size_t kMostCasesShown = 8;

void add_answers(ReplayResult& result, const Fault* fault) {
  for (Replayed& replayed : result.entries) {
    const ReplayEntry& entry = replayed.entry;
    if (!entry.error.empty() || replayed.needs_submission) continue;
    if (replayed.finding) {
      replayed.finding->add_answers(fault);
    } else if (entry.stored || result.entries.size() <= kMostEntriesShown) {
      const Cases cases = entry.target == kSolversTarget ? parse_cases(entry.input) : Cases();
      replayed.answers = answers_to(cases, fault, kMostCasesShown);
    }
  }
}

/// Runs `batch` up to its first failure, and returns how many entries that dealt with.
std::size_t replay_batch(TargetRunner& runner, std::span<Replayed* const> batch, Tally& tally) {
  const ScratchFolder scratch;
  std::vector<std::string> files;
  for (const Replayed* replayed : batch) {
    files.push_back((scratch.path() / std::to_string(files.size())).string());
    write_file(files.back(), replayed->entry.input);
  }
  runner.status().tally = {};
  std::optional<SolverFinding> finding = runner.failure_in(run(runner.command(files)));
  const std::size_t done = std::min<std::size_t>(runner.status().tally.inputs, batch.size());
  if (runner.target() == kSolversTarget) tally += runner.status().tally;
  if (finding) {
    Replayed& failed = *batch[done - 1];
    finding->record.input = failed.entry.input;
    if (finding->record.kind != kMismatch)
      finding = runner.rerun(failed.entry.input).value_or(*finding);
    finding->record.folder = failed.entry.path.string();
    failed.finding = finding;
  }
  return done;
}

}  // namespace

ReplayResult replay(std::vector<ReplayEntry> entries, const Fault* fault,
                    const Progress& progress) {
  ReplayResult result;
  for (ReplayEntry& entry : entries) result.entries.push_back({std::move(entry)});
  std::vector<Replayed*> for_solvers;
  std::vector<Replayed*> for_parser;
  for (Replayed& replayed : result.entries) {
    const ReplayEntry& entry = replayed.entry;
    if (!entry.error.empty()) continue;
    if (entry.target == kSubmissionTarget) {
      replayed.needs_submission = true;
    } else if (entry.target == kParserTarget) {
      for_parser.push_back(&replayed);
    } else {
      replayed.cases = parse_cases(entry.input).size();
      for_solvers.push_back(&replayed);
      // An artifact does not say which target wrote it.
      if (!entry.stored && entry.input.size() <= kMaxInputBytes) for_parser.push_back(&replayed);
    }
  }

  const std::size_t total = for_solvers.size() + for_parser.size();
  std::size_t done = 0;
  for (const char* target : {kParserTarget, kSolversTarget}) {
    TargetRunner runner(target, fault);
    std::span<Replayed* const> rest = runner.target() == kParserTarget ? for_parser : for_solvers;
    while (!rest.empty()) {
      const std::size_t count =
          replay_batch(runner, rest.first(std::min(rest.size(), kEntriesPerProcess)), result.tally);
      rest = rest.subspan(count);
      done += count;
      progress(static_cast<double>(done) / static_cast<double>(total),
               counted(result.tally.cases, "case"));
    }
  }
  add_answers(result, fault);
  return result;
}

SolverFinding shrink_entry(const ReplayEntry& entry, const Fault* fault) {
  if (!entry.error.empty()) throw InputError("{}", entry.error);
  if (entry.target == kSubmissionTarget) {
    throw InputError("{}: is a submission's finding, which needs --submission FILE",
                     entry.path.string());
  }
  TargetRunner runner(entry.target, fault);
  std::optional<SolverFinding> finding = runner.rerun(entry.input);
  if (!finding) {
    const bool needs_fault = fault == nullptr && entry.stored && !entry.stored->fault.empty();
    throw InputError("{}: does not fail, so there is nothing to shrink{}", entry.path.string(),
                     needs_fault ? "; add --inject " + entry.stored->fault : "");
  }
  runner.shrink_finding(*finding);
  return *finding;
}

}  // namespace tempter
