// The one shrinking loop. It drops cases, then makes each case smaller, until nothing changes.
#pragma once

#include <algorithm>
#include <cassert>
#include <functional>
#include <optional>
#include <vector>

#include "base/interrupt.h"
#include "base/switches.h"

namespace tempter {

/// A sequence that stays longer than this fails for its length. Editing its cases one by one would
/// cost thousands of runs and teach nothing.
inline constexpr std::size_t kShortSequence = 32;

template <class Sequence, class Predicate>
void drop_elements(Sequence& best, const Predicate& still_fails) {
  const auto accept_without = [&](std::size_t first, std::size_t count) {
    throw_if_interrupted();
    Sequence candidate = best;
    const auto begin = candidate.begin() + static_cast<std::ptrdiff_t>(first);
    candidate.erase(begin, begin + static_cast<std::ptrdiff_t>(count));
    if (candidate.empty() || !still_fails(candidate)) return false;
    best = std::move(candidate);
    return true;
  };
  // Bisect for the first case that fails: it usually fails alone, or after its neighbour.
  for (std::size_t passing = 0; passing + 1 < best.size();) {
    const std::size_t keep = (passing + best.size()) / 2;
    if (!accept_without(keep, best.size() - keep)) passing = keep;
  }
  for (const std::size_t keep : {1, 2}) {
    if (best.size() > keep) accept_without(0, best.size() - keep);
  }
  for (std::size_t chunk = best.size() / 2; chunk > 0; chunk /= 2) {
    if (best.size() / chunk > kShortSequence) break;
    for (std::size_t first = 0; first + chunk <= best.size();) {
      if (!accept_without(first, chunk)) first += chunk;
    }
  }
}

/// What the loop needs to know of a kind of case.
template <class Element>
struct ShrinkMoves {
  using Sequence = std::vector<Element>;

  /// Cases like this one and smaller, smallest first.
  std::function<Sequence(const Element&)> smaller;
  /// Every tiny case, smallest first. This finds a true minimum where edits find a local one.
  std::function<Sequence(const Element& failing, bool only_smaller)> tiny;
  /// What several earlier cases build up, one of these often leaves behind alone.
  Sequence extremes;
  std::optional<Element> simplest;
  /// More like `smaller`, each made only when it is tried. May be unset.
  std::function<std::vector<std::function<std::optional<Element>()>>(const Element&)> lazy_smaller;
};

template <class Element>
class Shrinker {
 public:
  using Sequence = std::vector<Element>;
  /// True if the input still shows the same failure.
  using StillFails = std::function<bool(const Sequence&)>;

  Shrinker(const ShrinkMoves<Element>& moves, StillFails still_fails)
      : moves_(moves), still_fails_(std::move(still_fails)) {}

  /// `failing` must fail, and so does the result.
  Sequence shrink(Sequence failing) {
    best_ = std::move(failing);
    for (Sequence before; before != best_;) {
      before = best_;
      run_pass("drop cases", [&] { drop_elements(best_, still_fails_); });
      run_pass("extreme first case", [&] {
        for (const Element& first : moves_.extremes) {
          if (best_.size() > 2) accept({first, best_.back()});
        }
      });
      run_pass("simplify cases", [&] { simplify_cases(); });
    }
    run_pass("tiny case", [&] {
      for (const Element& alone : moves_.tiny(best_.back(), best_.size() == 1)) {
        if (accept({alone})) break;
      }
    });
    // Each of a pair holds the other in place, where no single edit keeps the failure.
    run_pass("tiny pair", [&] {
      for (std::size_t index = 2; best_.size() == 2 && index-- > 0;) {
        replace_case(index, moves_.tiny(best_[index], true));
        simplify_cases();
      }
    });
    return best_;
  }

 private:
  void run_pass(std::string_view name, const std::function<void()>& pass) {
    const Technique technique{"shrink", name};
    if (!technique.is_on()) return;
    const Sequence before = best_;
    pass();
    assert(!best_.empty() && best_.size() <= before.size());
    technique.count(best_ != before);
  }

  bool accept(const Sequence& candidate) {
    throw_if_interrupted();
    if (!still_fails_(candidate)) return false;
    best_ = candidate;
    return true;
  }

  bool replace_case(std::size_t index, const Sequence& replacements) {
    Sequence candidate = best_;
    return std::ranges::any_of(replacements, [&](const Element& replacement) {
      candidate[index] = replacement;
      return accept(candidate);
    });
  }

  /// After a success it goes on from the same place in the new list, as the earlier edits are
  /// likely to fail again. The next round tries those.
  void replace_lazily(std::size_t index) {
    auto forms = moves_.lazy_smaller(best_[index]);
    for (std::size_t next = 0; next < forms.size();) {
      const std::optional<Element> form = forms[next]();
      const bool is_smaller = form && replace_case(index, {*form});
      count_proposals(is_smaller);
      if (is_smaller) {
        forms = moves_.lazy_smaller(best_[index]);
      } else {
        ++next;
      }
    }
  }

  void simplify_cases() {
    const bool is_long = best_.size() > kShortSequence;
    if (is_long && moves_.simplest) {
      Sequence plain(best_.size(), *moves_.simplest);
      plain.back() = best_.back();
      if (plain != best_) accept(plain);
    }
    const std::size_t first = is_long ? best_.size() - 1 : 0;
    for (std::size_t index = best_.size(); index-- > first;) {
      while (replace_case(index, moves_.smaller(best_[index]))) {
      }
      if (moves_.lazy_smaller) replace_lazily(index);
    }
  }

  const ShrinkMoves<Element>& moves_;
  StillFails still_fails_;
  Sequence best_;
};

}  // namespace tempter
