#pragma once

#include <array>
#include <bitset>
#include <vector>

#include "judge/run/fork_server/protocol.h"

namespace tempter {

/// Remembers what the runs of a hunt have reached, and tells what each new run adds.
class HuntFeedback {
 public:
  struct Gain {
    /// It reached something new, so its input is worth keeping.
    bool is_new = false;
    /// It entered a new block, or came nearer than any run before to meeting a condition.
    bool got_further = false;
  };

  HuntFeedback() { closest_.fill(UINT32_MAX); }

  /// The comparisons of a run that was cut short are left out, which keeps slow inputs rare.
  Gain absorb(const fork_server::Trace& trace, bool finished);

  /// The constants that the program compares with.
  const std::vector<int>& hints() const { return hints_; }

 private:
  void absorb_comparison(std::size_t slot, const fork_server::Comparison& comparison, Gain& gain);

  template <class Value>
  using ByComparison = std::array<Value, fork_server::kComparisonSlots>;

  std::bitset<fork_server::kBlockSlots> entered_;
  /// A bit for each order of magnitude that the gap between the operands has had.
  ByComparison<std::uint64_t> gap_scales_{};
  ByComparison<std::uint32_t> closest_{};
  ByComparison<std::uint32_t> most_equalities_{};
  std::vector<int> hints_;
};

}  // namespace tempter
