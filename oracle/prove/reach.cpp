// Splits the box of all values until the rule is false in every part, or a part is a single state.
#include "oracle/prove/reach.h"

#include <algorithm>

#include "oracle/prove/evaluate.h"
#include "solvers/limits.h"
#include "solvers/solver.h"

namespace tempter {
namespace {

/// About a tenth of a second.
constexpr std::uint64_t kMostBoxes = 400'000;

// What every case and every state of a search satisfies. Being rules, they are evaluated on boxes.
constexpr std::string_view kPossibleCase =
    "wall<=n*m-2 && sx<n && sy<m && dx<n && dy<m && (sx!=dx || sy!=dy)";
constexpr std::string_view kPossibleState =
    " && x<n && y<m && step<n*m-wall && abs(x-sx)+abs(y-sy)<=step && (x+y+sx+sy+step)%2==0";
constexpr std::string_view kTestedBeforeTheDoorTest = " && step<=t";
constexpr std::string_view kTestedAfterTheDoorTest = " && step<t";

class StateFinder {
 public:
  StateFinder(const Rule& rule, StepRange steps)
      : rule_(rule),
        possible_(parse_rule(std::string(kPossibleCase)
                                 .append(kPossibleState)
                                 .append(steps == StepRange::Any ? ""
                                         : rule.before_door_test ? kTestedBeforeTheDoorTest
                                                                 : kTestedAfterTheDoorTest))) {
    // Those that the rule does not use stay wide, which can only let more states through.
    for (const RuleVariable variable : {kN, kM, kStep, kT, kWall, kDx, kDy, kSx, kSy, kX, kY}) {
      if (rule.uses(variable)) used_.push_back(variable);
    }
  }

  bool may_hold_in(Box box) {
    if (!budget_.spend()) return true;
    const Evaluation result = evaluate(rule_, box);
    if ((result.value.is_zero() && !result.undefined) || evaluate(possible_, box).value.is_zero())
      return false;
    const auto wide =
        std::ranges::find_if(used_, [&](RuleVariable used) { return !box[used].is_single(); });
    if (wide == used_.end()) return true;
    const auto [low, high] = box[*wide];
    box[*wide] = {low, (low + high) / 2};
    if (may_hold_in(box)) return true;
    box[*wide] = {(low + high) / 2 + 1, high};
    return may_hold_in(box);
  }

 private:
  const Rule& rule_;
  Rule possible_;
  std::vector<RuleVariable> used_;
  WorkBudget budget_{kMostBoxes};
};

}  // namespace

bool never_holds(const Rule& rule, StepRange steps) {
  Box box;
  box.fill({0, limits::kMaxLegalSide - 1});
  box[kN] = box[kM] = {limits::kMinLegalSide, limits::kMaxLegalSide};
  box[kT] = {limits::kMinLegalSteps, limits::kMaxLegalSteps};
  box[kWall] = box[kStep] = {0, limits::kMaxLegalCells - 1};
  return !StateFinder(rule, steps).may_hold_in(box);
}

}  // namespace tempter
