// Follows all ways of matching at once, as a set of positions, so nothing is tried twice and a long
// text needs no stack.
#include <algorithm>
#include <unordered_set>

#include "judge/custom/grammar/regex.h"

namespace tempter::grammar {
namespace {

/// Rising, without repeats.
using Positions = std::vector<std::size_t>;

Positions ends_of(const Regex& regex, std::string_view text, Positions starts);

Positions put_in_order(Positions positions) {
  std::ranges::sort(positions);
  positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
  return positions;
}

Positions ends_of_run(const Regex& set, std::size_t least, std::size_t most, std::string_view text,
                      const Positions& starts) {
  Positions ends;
  std::size_t reach = 0;
  for (const std::size_t start : starts) {
    reach = std::max(reach, start);
    while (reach < text.size() && reach - start < most &&
           set.members[static_cast<unsigned char>(text[reach])]) {
      ++reach;
    }
    const std::size_t first_new = ends.empty() ? 0 : ends.back() + 1;
    for (std::size_t end = std::max(start + least, first_new); end <= reach; ++end) {
      ends.push_back(end);
    }
  }
  return ends;
}

Positions ends_of_repeat(const Regex& repeat, std::string_view text, Positions front) {
  const Regex& part = repeat.parts[0];
  if (part.kind == Regex::Kind::Characters) {
    return ends_of_run(part, repeat.least, repeat.most, text, front);
  }
  for (std::int64_t taken = 0; taken < repeat.least; ++taken) {
    Positions next = ends_of(part, text, front);
    if (next == front) break;
    front = std::move(next);
  }
  // A position that is reached again has fewer repeats left, so it leads nowhere new.
  std::unordered_set<std::size_t> seen(front.begin(), front.end());
  for (std::int64_t taken = repeat.least; taken < repeat.most && !front.empty(); ++taken) {
    front = ends_of(part, text, std::move(front));
    std::erase_if(front, [&](std::size_t end) { return !seen.insert(end).second; });
  }
  return put_in_order({seen.begin(), seen.end()});
}

Positions ends_of(const Regex& regex, std::string_view text, Positions starts) {
  switch (regex.kind) {
    case Regex::Kind::Characters:
      return ends_of_run(regex, 1, 1, text, starts);
    case Regex::Kind::Repeat:
      return ends_of_repeat(regex, text, std::move(starts));
    case Regex::Kind::Sequence:
      for (const Regex& part : regex.parts) starts = ends_of(part, text, std::move(starts));
      return starts;
    case Regex::Kind::Alternatives: {
      Positions all;
      for (const Regex& part : regex.parts) {
        const Positions ends = ends_of(part, text, starts);
        all.insert(all.end(), ends.begin(), ends.end());
      }
      return put_in_order(std::move(all));
    }
    case Regex::Kind::Beginning:
    case Regex::Kind::End:
      break;
  }
  const std::size_t anchor = regex.kind == Regex::Kind::End ? text.size() : 0;
  std::erase_if(starts, [&](std::size_t start) { return start != anchor; });
  return starts;
}

}  // namespace

std::optional<std::size_t> longest_match(const Regex& regex, std::string_view text) {
  const Positions ends = ends_of(regex, text, {0});
  return ends.empty() ? std::nullopt : std::optional(ends.back());
}

}  // namespace tempter::grammar
