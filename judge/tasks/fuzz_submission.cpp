#include "judge/tasks/fuzz_submission.h"

#include "base/store/output_folder.h"

namespace tempter {

SubmissionReport report_on_search(const Program& program, const Problem& problem,
                                  std::uint64_t seed, std::uint64_t cases,
                                  const std::optional<Failure>& failure) {
  const Effort effort{.check = {.takes_notes = false,
                                .searched = SearchResult{.failure = failure, .cases = cases}}};
  return examine(program, problem, Plan(problem, seed), effort);
}

SubmissionCampaign fuzz_submission(const Program& program, const Problem& problem,
                                   const HuntOptions& options, const fs::path& out,
                                   const Progress& progress) {
  const Descriptor lock = lock_output(out, "campaign");
  HuntOptions stored = options;
  stored.corpus = corpus_folder(out, kSubmissionTarget) / content_hash(program.name());
  const HuntResult hunted = hunt(program, problem, stored, progress);

  SubmissionCampaign campaign{
      report_on_search(program, problem, options.seed, hunted.cases, hunted.failure),
      hunted.no_coverage};
  ProgramCheck& check = campaign.report.check;
  if (!has_right_answers(check.verdict)) return campaign;
  if (hunted.differs_between_builds) {
    check.notes.push_back(differing_builds_note(program, *hunted.differs_between_builds));
  }
  if (!hunted.no_coverage) {
    std::vector<std::string> inputs;
    inputs.reserve(hunted.corpus.size());
    for (const Input& input : hunted.corpus) inputs.push_back(problem.text_of(input));
    campaign.lines = measure_lines(program, inputs);
  }
  return campaign;
}

}  // namespace tempter
