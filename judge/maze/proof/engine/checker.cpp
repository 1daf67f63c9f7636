#include "judge/maze/proof/engine/checker.h"

#include <algorithm>

#include "solvers/limits.h"

namespace tempter::prover {
namespace {

struct Gap {};

class NoGaps : public Gaps {
 public:
  void lacks_value(const TableKey& /*key*/, Value /*value*/) override { throw Gap(); }
  void lacks_cut(const State& /*state*/, const Bdd::Point& /*example*/) override { throw Gap(); }
  void differs_in_object(std::size_t /*cut*/, ObjectId /*object*/,
                         const State& /*state*/) override {
    throw Gap();
  }
  void differs_in_register(std::size_t /*cut*/, std::size_t /*frame*/,
                           std::size_t /*index*/) override {
    throw Gap();
  }
  void writes_elsewhere(const State& /*state*/, Address /*address*/, std::int64_t /*size*/,
                        int /*border_of*/) override {
    throw Gap();
  }
  void changes_visited(int /*array*/) override { throw Gap(); }
  void fails(const Unproved& /*failure*/, const SymbolicMaze* /*maze*/,
             std::optional<Spot> /*cell*/) override {
    throw Gap();
  }
};

/// The model has one buffer for each direction, and the library then has two.
void refuse_mixed_streams(const std::set<Remarks::Stream>& streams) {
  using enum Remarks::Stream;
  if (streams.contains(Unsynchronised) && ((streams.contains(Stdin) && streams.contains(Cin)) ||
                                           (streams.contains(Stdout) && streams.contains(Cout)))) {
    throw Refusal{
        {ReasonKind::Unsupported, "C's input or output beside streams that are not synchronised"}};
  }
}

/// Each step has new diagrams and new blocks, for which an old symbol or pointer could pass.
void refuse_what_does_not_last(const Cut& cut, std::uint32_t lasting_blocks) {
  for (const ObjectId id : cut.base.memory.living()) {
    if (!cut.base.memory.find(id)->outlives_a_case(lasting_blocks) && !cut.unknown.contains(id))
      throw Refusal{
          {ReasonKind::Unsupported,
           "the value that " + cut.base.memory.find(id)->facts().name + " has between two cases"}};
  }
}

}  // namespace

std::vector<Size> all_steps() {
  std::vector<Size> steps{kStartOfFile, kEndOfFile};
  for (int rows = limits::kMaxLegalSide; rows >= limits::kMinLegalSide; --rows) {
    for (int cols = limits::kMaxLegalSide; cols >= limits::kMinLegalSide; --cols)
      steps.push_back({rows, cols});
  }
  return steps;
}

std::variant<std::set<Proviso>, Rejection> check(const Code& code, const Certificate& certificate,
                                                 Size first) {
  std::vector<Size> steps = all_steps();
  std::ranges::rotate(steps, std::ranges::find(steps, first));
  for (const Cut& cut : certificate.cuts)
    refuse_what_does_not_last(cut, certificate.lasting_blocks);
  NoGaps gaps;
  Remarks remarks;
  for (const Size step : steps) {
    try {
      run_induction_step(code, certificate, step, gaps, remarks);
    } catch (const Gap&) {
      return Rejection{step};
    }
  }
  refuse_mixed_streams(remarks.streams);
  return std::move(remarks.provisos);
}

}  // namespace tempter::prover
