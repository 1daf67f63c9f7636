#include "judge/tasks/rivals.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/encoding.h"
#include "base/parallel.h"
#include "base/store/findings.h"
#include "base/store/output_folder.h"
#include "judge/run/build.h"

namespace tempter {

void RivalField::take_over(custom::Description& problem) {
  references_ = std::exchange(problem.references, {});
  problem.accepted.clear();
  problem.runs_without_answers = true;
  problem.is_read_well = [this](const std::string& input) { return is_read_well(input); };
}

void RivalField::build(const SubmissionList& programs, const JudgeOptions& options, int jobs,
                       const custom::CustomProblem* own) {
  constexpr std::size_t kProgramsThatWereEachNamed = 2;
  own_ = own;
  const SubmissionList references =
      references_.empty() ? SubmissionList() : collect_submissions(references_);
  std::vector<Submission> all = programs.programs;
  all.insert(all.end(), references.programs.begin(), references.programs.end());
  const std::string sample = is_guessing() ? own->given().all()[0].input() : "";
  std::vector<Rival> built(all.size());
  std::vector<std::string> errors(all.size());
  stops_at_the_end_.resize(all.size());
  parallel_for(all.size(), jobs, [&](std::size_t index) {
    const bool is_reference = index >= programs.programs.size();
    try {
      built[index] = {
          build_or_refuse(all[index], is_reference ? custom::options_for_tools(options) : options),
          is_reference};
    } catch (const InputError& error) {
      if (is_reference || all.size() <= kProgramsThatWereEachNamed) throw;
      errors[index] = std::string(split(error.what(), "\n").at(0)) + " It is left out.";
      replace_all(errors[index], ": It", ". It");
    }
  });
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (!built[index].program) {
      left_out_.push_back(errors[index]);
      continue;
    }
    stops_at_the_end_[rivals_.size()] =
        is_guessing() && reads_well(*built[index].program, sample, true) ? 1 : 0;
    rivals_.push_back(std::move(built[index]));
  }
  if (rivals_.size() < 2)
    throw InputError("it takes two programs that compile to run them against each other");
}

/// The references know best. Without one, the fault of one program must not hide itself.
bool RivalField::is_read_well(const std::string& input) const {
  const bool has_references = rivals_.back().is_reference;
  for (std::size_t index = 0; index < rivals_.size(); ++index) {
    if (rivals_[index].is_reference != has_references) continue;
    if (reads_well(*rivals_[index].program, input, stops_at_the_end_[index] != 0) != has_references)
      return !has_references;
  }
  return has_references;
}

ContestResult RivalField::fuzz(const Problem& problem, ContestOptions options, const fs::path& out,
                               const Progress& progress) const {
  const Descriptor lock = lock_output(out, "campaign");
  std::set<std::string> names;
  for (const Rival& rival : rivals_) names.insert(rival.program->name());
  // A corpus of guesses must not be taken for one of legal inputs.
  options.hunt.corpus = corpus_folder(out, kSubmissionTarget) /
                        content_hash(fmt::format("{} {}", fmt::join(names, "\n"), is_guessing()));
  for (const Finding& finding : load_findings(out).findings) {
    if (!has_text(finding.signature, ":programs:") || !names.contains(finding.submission)) continue;
    try {
      Input cases = problem.cases_in(finding.input, finding.folder);
      if (std::ranges::all_of(cases, [&](const Case& one) { return problem.is_legal(one); }))
        options.first.push_back(std::move(cases));
    } catch (const InputError&) {
      continue;  // it is of another problem
    }
  }
  if (is_guessing()) {
    options.is_plausible = [&](const Test& test) {
      return problem.has_answer(test.text) || is_read_well(test.text);
    };
    options.on_fruitless = [&] { own_->inputs().guess_boldly(); };
  }
  return hold_contest(problem, rivals_, options, progress);
}

InputError formless_samples(const custom::GivenTests& tests) {
  const auto shortest = std::ranges::min_element(tests.all(), {}, &custom::GivenCase::input_bytes);
  return InputError(
      "{}: no form fits {}, as no number tells how many lines or tokens follow. Give a --grammar "
      "or a --generator instead",
      shortest->files.input.string(),
      tests.all().size() > 1 ? "this input and the others" : "this input");
}

}  // namespace tempter
