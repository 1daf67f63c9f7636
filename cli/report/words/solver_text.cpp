#include "cli/report/words/solver_text.h"

#include <fmt/ranges.h>

#include "base/encoding.h"
#include "cli/report/drawing.h"
#include "cli/report/formats/terminal.h"
#include "cli/report/layout.h"
#include "cli/report/words/failure_text.h"
#include "oracle/text/case_reader.h"

namespace tempter {
namespace {

std::string_view answer_word(Answer answer) {
  switch (answer) {
    case Answer::No:
      return "NO";
    case Answer::Yes:
      return "YES";
    case Answer::Crashed:
      return "crashes";
    case Answer::Hung:
      return "never ends";
    case Answer::Unknown:
      break;
  }
  return "skipped";
}

std::string answered_case_text(const AnsweredCase& answered, const Fault* fault) {
  std::vector<std::string> remarks;
  const std::size_t width = std::max<std::size_t>(8, fault != nullptr ? fault->name.size() : 0);
  const auto add = [&](std::string_view name, Answer answer) {
    remarks.push_back(fmt::format("{:{}} {}", name, width, answer_word(answer)));
  };
  for (std::size_t slot = 0; slot < kSolvers.size(); ++slot)
    add(kSolvers[slot].name, answered.cross_check.answers[slot]);
  if (answered.fault_answer && fault != nullptr) add(fault->name, *answered.fault_answer);
  const bool yes = answered.cross_check.truth == Answer::Yes;
  return indented(
             drawn_case(answered.maze,
                        yes ? std::optional(answered.cross_check.witness) : std::nullopt, remarks),
             2) +
         "\n";
}

std::string findings_text(const std::vector<SolverFinding>& findings, const Fault* fault) {
  std::string text;
  for (const SolverFinding& finding : findings) text += finding_text(finding, fault);
  return text;
}

std::string finding_count(std::size_t count) {
  return highlighted(counted(count, "finding"), count == 0);
}

std::string warning_text(const Warning& warning) {
  switch (warning.kind) {
    case Warning::Kind::Interrupted:
      return "interrupted; run the same command again to resume";
    case Warning::Kind::DamagedCorpusEntry:
      return warning.subject + " (this corpus entry is ignored)";
    case Warning::Kind::DamagedCheckpoint:
      return warning.subject + "; the sweep starts again";
    case Warning::Kind::LeftOut:
      return warning.subject + " (left out)";
    case Warning::Kind::CheckpointNotResumed:
      return warning.subject + ": was written by another build of Tempter; the sweep starts again";
    case Warning::Kind::ShardOfAnotherBuild:
      return warning.subject +
             ": comes from another build of Tempter than the latest shard, so it is not counted; "
             "run this shard again";
    case Warning::Kind::DamagedFinding:
      break;
  }
  return warning.subject;
}

std::string sweep_ending(const SweepResult& result, const SweepOptions& options) {
  std::string text;
  if (result.resumed_mazes > 0)
    text += fmt::format("Resumed after {}.\n", counted(result.resumed_mazes, "maze"));
  const std::string what =
      options.shard.count == 1
          ? "The"
          : fmt::format("Shard {}/{} of the", options.shard.number, options.shard.count);
  return text + fmt::format("{} sweep up to {} cells {}: {} in {}.\n", what, options.max_cells,
                            result.done.complete ? "is complete" : "stopped early",
                            finding_count(result.findings.size() +
                                          (result.guest_failed_on.empty() ? 0 : 1)),
                            duration_text(result.seconds));
}

}  // namespace

std::vector<std::string> warning_texts(const std::vector<Warning>& warnings) {
  std::vector<std::string> texts(warnings.size());
  std::ranges::transform(warnings, texts.begin(), warning_text);
  return texts;
}

void complain_of_each(const std::vector<Warning>& warnings) {
  complain_of_each(warning_texts(warnings));
}

std::string tally_text(const Tally& tally, const Fault* fault) {
  std::vector<TableRow> rows{{"solver", "answered", "skipped"}};
  for (std::size_t slot = 0; slot < kSolvers.size() + (fault != nullptr ? 1 : 0); ++slot) {
    rows.push_back({std::string(slot < kSolvers.size() ? kSolvers[slot].name : fault->name),
                    with_commas(tally.answered[slot]), with_commas(tally.skipped[slot])});
  }
  const std::string unconfirmed =
      tally.unconfirmed() == 0 ? ""
                               : fmt::format(", {} unconfirmed", with_commas(tally.unconfirmed()));
  return fmt::format("{}: {} YES, {} NO{}\n\n{}\n", counted(tally.cases, "case"),
                     with_commas(tally.yes), with_commas(tally.no), unconfirmed,
                     indented(table(rows, "<>>"), 2));
}

std::string answers_text(const AnsweredInput& answers, const Fault* fault) {
  const auto& [shown, total] = answers;
  std::string text = total > shown.size()
                         ? fmt::format("  {} of its {}:\n\n", shown.size(), counted(total, "case"))
                         : "";
  for (const AnsweredCase& answered : shown) text += answered_case_text(answered, fault);
  return text;
}

std::string finding_text(const SolverFinding& found, const Fault* fault) {
  const Finding finding = worded(found);
  std::string text = fmt::format("{}  {}\n\n", highlighted(printable(finding.kind), false),
                                 printable(finding.message));
  const std::optional<Cases> cases =
      finding.target == kSolversTarget ? try_parse_cases(finding.input) : std::nullopt;
  if (!cases) {
    text += "  input: " + printable(abbreviated(finding.input, 300)) + "\n\n";
  } else if (!found.answers.shown.empty()) {
    text += answers_text(found.answers, fault);
  } else {
    text += indented(listed_cases(*cases), 2) + "\n";
  }
  if (!finding.report.empty())
    text += indented(printable(abbreviated(finding.report, 6000), LineBreaks::Keep), 2) + "\n";
  if (found.failure.is_injected_fault && fault != nullptr)
    text += wrapped(fault->description, 2) + "\n";
  if (finding.folder.empty()) return text;
  return text + fmt::format("  tempter replay {}{}\n\n", path_word(finding.folder),
                            finding.fault.empty() ? "" : " --inject " + shell_word(finding.fault));
}

std::string campaign_text(const CampaignResult& result, const CampaignOptions& options) {
  std::string text =
      findings_text(result.findings, options.fault) + tally_text(result.tally, options.fault);
  if (result.parser_inputs > 0)
    text += fmt::format("The parser got {}.\n", counted(result.parser_inputs, "raw input"));
  text += fmt::format("The corpus in {} holds {}{}.\n", printable(options.out.string()),
                      counted(result.corpus_inputs, "input"),
                      result.resumed_inputs == 0 ? ""
                                                 : fmt::format("; this run resumed from {}",
                                                               with_commas(result.resumed_inputs)));
  if (result.other_findings > 0)
    text += fmt::format("{} stored there did not fail in this run.\n",
                        counted(result.other_findings, "finding"));
  text += fmt::format("{} in {} with {}.\n", finding_count(result.findings.size()),
                      duration_text(result.seconds), counted(options.jobs, "job"));
  if (options.fault != nullptr && result.findings.empty())
    text += fmt::format("{} was not caught.\n", options.fault->name);
  return text;
}

std::string sweep_text(const SweepResult& result, const SweepOptions& options) {
  return findings_text(result.findings, options.fault) + counted(result.done.mazes, "maze") + ", " +
         tally_text(result.done.tally, options.fault) + sweep_ending(result, options);
}

std::string guest_sweep_text(const SweepResult& result, const SweepOptions& options) {
  std::string text = findings_text(result.findings, nullptr);
  if (result.findings.empty() && result.guest_failed_on.empty()) {
    text +=
        fmt::format("The program is right on {} of {}.\n", counted(result.done.tally.cases, "case"),
                    counted(result.done.mazes, "maze"));
  }
  return text + sweep_ending(result, options);
}

std::string merge_text(const MergeResult& result, const fs::path& out) {
  std::string text;
  for (const Finding& finding : result.findings)
    text += fmt::format("{}  {}\n", printable(finding.folder), printable(finding.message));
  for (const MergedSweep& sweep : result.sweeps) {
    const std::string state =
        sweep.missing.empty()
            ? "is complete"
            : fmt::format("is incomplete, lacking {} ({})", sweep.missing.size(),
                          abbreviated(fmt::format("{}", fmt::join(sweep.missing, ", ")), 60));
    text += fmt::format("The sweep {}up to {} cells in {} {}: {}, {}.\n",
                        sweep.submission.empty()
                            ? ""
                            : "of submission " + printable(sweep.submission.substr(0, 8)) + " ",
                        sweep.max_cells, counted(sweep.shards, "shard"), state,
                        counted(sweep.mazes, "maze"), counted(sweep.tally.cases, "case"));
    for (const int shard : sweep.failed)
      text += fmt::format("Shard {} stopped at a finding.\n", shard);
  }
  return text + fmt::format("Read {} and {}. {} now holds {} and {}.\n",
                            counted(result.inputs_read, "input"),
                            counted(result.findings_read, "finding"), printable(out.string()),
                            counted(result.inputs_kept, "input"),
                            counted(result.findings.size(), "finding"));
}

}  // namespace tempter
