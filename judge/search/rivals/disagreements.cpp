#include "judge/search/rivals/disagreements.h"

#include <algorithm>
#include <set>

#include "base/log.h"
#include "base/stopwatch.h"
#include "judge/search/shrink.h"

namespace tempter {
namespace {

constexpr int kLooksAtAShape = 12;
constexpr double kSecondsToShrinkADisagreement = 10;

/// It has finished, and is not the largest camp that has.
bool is_minority(const Camps& camps, const Camp& camp) {
  const auto weight = [](const Camp& each) {
    return each.run.succeeded() ? each.members.size() : 0;
  };
  return camp.run.succeeded() && &camp != &*std::ranges::max_element(camps, {}, weight);
}

/// The index of the camp that has the same members and ends alike, or else the number of camps.
std::size_t place_of(const Camp& camp, const Camps& camps) {
  const auto is_it = [&](const Camp& each) {
    return each.members == camp.members && each.run.ending == camp.run.ending &&
           each.run.code == camp.run.code && (!each.run.succeeded() || is_minority(camps, each));
  };
  return static_cast<std::size_t>(std::ranges::find_if(camps, is_it) - camps.begin());
}

CrashSite site_in(const Disagreement& found, std::size_t camp) {
  return {found.camps[camp].run.ending, found.camps[camp].run.code, found.lines_of_crashes[camp]};
}

}  // namespace

bool Disagreements::is_new_minority(const Camps& camps, const Camp& camp) const {
  std::set<std::size_t> explained;
  for (const std::vector<std::size_t>& known : minorities_) {
    if (std::ranges::includes(camp.members, known)) explained.insert(known.begin(), known.end());
  }
  return is_minority(camps, camp) && explained.size() < camp.members.size();
}

bool Disagreements::is_new(const Disagreement& found, std::size_t camp) const {
  const Camp& own = found.camps[camp];
  return own.run.succeeded() ? is_new_minority(found.camps, own)
                             : !crashes_.contains({own.members[0], site_in(found, camp)});
}

void Disagreements::remember(const Disagreement& found) {
  for (std::size_t at = 0; at < found.camps.size(); ++at) {
    if (is_minority(found.camps, found.camps[at])) minorities_.push_back(found.camps[at].members);
    crashes_.emplace(found.camps[at].members[0], site_in(found, at));
  }
}

std::optional<Disagreement> hear(const Panel& panel, const Test& test, const std::string* given) {
  Disagreement heard{test, test.text, panel.for_certain(test, given)};
  if (!disagree(heard.camps) && !are_unanimous(heard.camps)) return std::nullopt;
  for (const Camp& camp : heard.camps)
    heard.lines_of_crashes.push_back(panel.line_of_crash(test, camp));
  return heard;
}

std::optional<Disagreement> Disagreements::confirmed(const Test& test,
                                                     const std::string* given) const {
  std::optional<Disagreement> found = hear(panel_, test, given);
  const bool counts = found && disagree(found->camps) &&
                      (given != nullptr || !is_plausible_ || is_plausible_(test));
  return counts ? found : std::nullopt;
}

Disagreement Disagreements::shrunk(Disagreement found, std::size_t camp) const {
  const LoggedStep step("the disagreement", "shrink");
  const Camp kept = found.camps[camp];
  const int line = found.lines_of_crashes[camp];
  const Stopwatch clock;
  const auto has_time = [&](double /*seconds*/) {
    return clock.seconds() < kSecondsToShrinkADisagreement;
  };
  const auto still_stands_apart = [&](const Input& cases) {
    const Test test{cases, problem_.text_of(cases), "", false};
    const Camps quick = has_time(0) ? panel_.quickly(test) : Camps();
    std::optional<Disagreement> again =
        place_of(kept, quick) < quick.size() ? confirmed(test, nullptr) : std::nullopt;
    const std::size_t place = again ? place_of(kept, again->camps) : 0;
    if (!again || place == again->camps.size() || again->lines_of_crashes[place] != line)
      return false;
    again->original = std::move(found.original);
    found = std::move(*again);
    return true;
  };
  shrink_input(problem_, found.test.cases, still_stands_apart, true, has_time);
  return found;
}

std::vector<Disagreement> Disagreements::add(const Test& test, const Camps& seen,
                                             const std::string* given) {
  const std::lock_guard lock(mutex_);
  const auto may_be_new = [&](const Camp& camp) {
    return camp.run.succeeded() ? is_new_minority(seen, camp)
                                : looks_[shape_of(seen)] < kLooksAtAShape;
  };
  const std::optional<Disagreement> found = disagree(seen) && std::ranges::any_of(seen, may_be_new)
                                                ? confirmed(test, given)
                                                : std::nullopt;
  if (!found) return {};
  ++looks_[shape_of(seen)];
  std::vector<Disagreement> added;
  for (std::size_t camp = 0; camp < found->camps.size(); ++camp) {
    if (is_new(*found, camp))
      remember(added.emplace_back(given == nullptr ? shrunk(*found, camp) : *found));
  }
  return added;
}

}  // namespace tempter
