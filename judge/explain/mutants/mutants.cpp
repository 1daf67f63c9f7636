#include "judge/explain/mutants/mutants.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/parallel.h"
#include "base/sorting.h"
#include "judge/explain/repair/edits/generic_edits.h"
#include "judge/explain/repair/patch.h"
#include "judge/explain/repair/run/sites.h"
#include "judge/explain/repair/run/switched_source.h"
#include "judge/run/program.h"
#include "judge/search/tester.h"

namespace tempter {
namespace {

constexpr std::size_t kMostMutants = 400;
/// Times the program's own work.
constexpr std::uint64_t kPatienceWithAMutant = 20;

/// A deleted statement also stands for a missing reset between tests.
bool is_a_usual_slip(const Edit& edit) {
  using enum EditKind;
  constexpr std::array kKinds{Operator, Constant,    OffByOne, DropTerm,
                              Variable, SiblingCall, Delete};
  return std::ranges::count(kKinds, edit.kind) > 0 && edit.changes[0].node != nullptr;
}

const Node* statement_of(const Node* node) {
  while (node->parent != nullptr && !node->parent->is(NodeKind::Block)) node = node->parent;
  return node->parent != nullptr ? node : nullptr;
}

}  // namespace

std::unique_ptr<Mutants> Mutants::of(const Program& program, const Problem& problem,
                                     const Test& example, int jobs) {
  std::optional<Outline> outline =
      program.options().file_io.empty() ? outline_of(program) : std::nullopt;
  if (!outline || outline->nodes().size() > switches::kMostNodes) return nullptr;
  std::unique_ptr<Mutants> made(new Mutants(program, problem, std::move(*outline)));
  made->choose_edits(example);
  made->runner_ = candidate_runner(program, made->outline_, made->edits_, jobs);
  made->runner_->prepare({});
  std::vector<std::pair<const std::size_t, std::unique_ptr<Program>>*> builds;
  for (auto& build : made->builds_) builds.push_back(&build);
  parallel_for(builds.size(), jobs, [&](std::size_t at) {
    try {
      builds[at]->second =
          program.varied({.source = patched(made->outline_, style_of(made->outline_), made->edits_,
                                            {builds[at]->first})
                                        .source});
    } catch (const CompileError&) {
      builds[at]->second = nullptr;
    }
  });
  return made;
}

/// The likeliest slips, spread evenly over the nodes of the code.
void Mutants::choose_edits(const Test& example) {
  edits_ = generic_edits(outline_, example);
  std::erase_if(edits_, [&](const Edit& edit) {
    return !is_a_usual_slip(edit) || (outline_.spelling().switching && !sites_of(outline_, edit));
  });
  sort_stably(edits_, &Edit::cost);
  std::map<const Node*, int> at_node;
  for (Edit& edit : edits_)
    edit.cost =
        (edit.kind == EditKind::Delete ? 0 : edit.cost) + 2 * at_node[edit.changes[0].node]++;
  sort_stably(edits_, &Edit::cost);
  edits_.resize(std::min(edits_.size(), kMostMutants));
  std::vector<Edit> narrowings = narrowing_edits(outline_);
  for (std::size_t at = 0; at < narrowings.size(); ++at) {
    narrowings[at].source = kNarrowing;
    builds_[at] = nullptr;
  }
  edits_.insert(edits_.begin(), narrowings.begin(), narrowings.end());
}

MutantName Mutants::name(std::size_t mutant) const {
  const Edit& edit = edits_[mutant];
  return {program_.name(), line_of(outline_, edit.changes[0]), edit.before, edit.after};
}

bool Mutants::is_right(const CandidateRun& run, const Test& test) const {
  return run.ending == CandidateRun::Ending::Finished &&
         problem_.compare(test, run.output).flaw == OutputFlaw::None;
}

std::optional<Mutants::Baseline> Mutants::baseline(const Test& test,
                                                   std::uint64_t most_work) const {
  CandidateRun run = runner_->run({}, test.text, most_work);
  if (!is_right(run, test)) return std::nullopt;
  return Baseline{run.work, std::move(run.reached)};
}

Mutants::Fate Mutants::fate(std::size_t mutant, const Test& test, const Baseline& baseline) const {
  if (const auto own = builds_.find(mutant); own != builds_.end()) {
    if (!own->second) return Fate::Passes;
    const RunResult run =
        own->second->run(test.text, own->second->time_limit(), problem_.longest_right_output(test));
    if (run.ending == Ending::CpuLimit || run.ending == Ending::WallLimit)
      return Fate::TakesTooLong;
    return run.succeeded() && problem_.compare(test, run.output).flaw == OutputFlaw::None
               ? Fate::Passes
               : Fate::Fails;
  }
  const Node* statement = statement_of(edits_[mutant].changes[0].node);
  const bool is_unreached =
      statement != nullptr && baseline.reached[static_cast<std::size_t>(statement->id)] == 0;
  if (is_unreached || !runner_->can_add({}, mutant)) return Fate::Passes;
  const CandidateRun run = runner_->run(
      {mutant}, test.text, kPatienceWithAMutant * baseline.work + moment() / kPatienceWithAMutant);
  if (run.ending == CandidateRun::Ending::OutOfWork) return Fate::TakesTooLong;
  return is_right(run, test) ? Fate::Passes : Fate::Fails;
}

}  // namespace tempter
