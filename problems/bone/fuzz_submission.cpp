#include "problems/bone/fuzz_submission.h"

#include "base/encoding.h"
#include "base/errors.h"
#include "base/store/findings.h"
#include "fuzz/store/corpus.h"
#include "problems/bone/conviction.h"
#include "problems/bone/habits.h"

namespace tempter {
namespace {

SubmissionCampaign conclude(const Program& program, const HuntOptions& options, std::uint64_t cases,
                            const std::optional<Failure>& failure, const fs::path& out) {
  SubmissionCampaign campaign{.time_limit = program.time_limit()};
  SubmissionReport& report = campaign.report;
  report.path = program.name();
  report.language = program.language().name;
  report.cases = cases;
  report.summary = fmt::format("right on all {} tried", counted(cases, "case"));
  if (const auto note = portability_note(program)) report.notes.push_back(*note);
  if (failure) convict(program, Plan(options.seed, options.max_side), *failure, report);
  try {
    if (report.finding) store_finding(out, *report.finding);
  } catch (const HarnessError& error) {
    campaign.storage_errors.emplace_back(error.what());
  }
  return campaign;
}

}  // namespace

SubmissionCampaign fuzz_submission(const Program& program, const HuntOptions& options,
                                   const fs::path& out, const Progress& progress) {
  const Descriptor lock = lock_output(out, "campaign");
  HuntOptions stored = options;
  stored.corpus = corpus_folder(out, kSubmissionTarget) / content_hash(program.name());
  const HuntResult hunted = hunt(program, stored, progress);
  SubmissionCampaign campaign = conclude(program, options, hunted.cases, hunted.failure, out);
  campaign.blind_because = hunted.blind_because;
  if (campaign.report.verdict < Verdict::PE) return campaign;
  if (hunted.differs_between_builds) {
    campaign.report.notes.push_back(differing_builds_note(program, *hunted.differs_between_builds));
  }
  if (hunted.blind_because.empty()) {
    campaign.lines = measure_lines(program, inputs_in(stored.corpus, options.max_side));
  }
  return campaign;
}

SubmissionCampaign fuzz_for_slowest(const Program& program, const HuntOptions& options,
                                    const fs::path& out, const Progress& progress) {
  const Slowest slowest = find_slowest(program, options, progress);
  std::optional<Failure> failure = judge_cases(program, {slowest.maze});
  if (failure->trial.verdict == Verdict::AC) failure.reset();
  SubmissionCampaign campaign = conclude(program, options, slowest.mazes_tried, failure, out);
  if (!failure) campaign.report.summary = "answers its slowest maze correctly and in time";
  campaign.blind_because = slowest.blind_because;
  campaign.slowest = slowest;
  return campaign;
}

}  // namespace tempter
