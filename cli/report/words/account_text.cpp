#include "cli/report/words/account_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/encoding.h"

namespace tempter {
namespace {

struct ShortfallWords {
  std::string_view name;
  std::string_view reason;
};

/// In the order of Shortfall.
constexpr std::array<ShortfallWords, 9> kShortfallWords{{
    {"none", ""},
    {"program-too-slow", "the program is too slow"},
    {"slow-to-start", "its language starts slowly"},
    {"reference-too-slow", "the reference is too slow"},
    {"too-large", "some inputs are too large"},
    {"tool-failed", "a tool failed"},
    {"switched-off", "a part is switched off"},
    {"no-reference", "there is no reference"},
    {"proved", "the proof covers them"},
}};

const ShortfallWords& words_of(Shortfall shortfall) {
  return kShortfallWords.at(static_cast<std::size_t>(shortfall));
}

/// `count` of the entry's cases, or the whole part if its size is not known.
std::string some_of(const AccountEntry& entry, std::uint64_t count) {
  if (entry.planned == 0) return entry.part;
  if (count == entry.planned) return fmt::format("{} {}", with_commas(count), entry.part);
  return fmt::format("{} of {} {}", with_commas(count), with_commas(entry.planned), entry.part);
}

std::string reason_of(const AccountEntry& entry) {
  const std::string_view general = words_of(entry.shortfall).reason;
  if (entry.detail.empty()) return std::string(general);
  if (entry.shortfall == Shortfall::ToolFailed) return entry.detail;
  return fmt::format("{} ({})", general, entry.detail);
}

}  // namespace

std::string_view name_of(Shortfall shortfall) { return words_of(shortfall).name; }

std::vector<std::string> omission_texts(const Account& account) {
  // By the opening of their sentence.
  std::map<std::string, std::vector<std::string>> parts;
  for (const AccountEntry& entry : account) {
    // What a proof covers is not left out.
    if (entry.shortfall == Shortfall::None || entry.shortfall == Shortfall::Proved) continue;
    const bool was_unanswered = (entry.shortfall == Shortfall::ReferenceTooSlow ||
                                 entry.shortfall == Shortfall::NoReference) &&
                                entry.run > 0;
    if (was_unanswered) {
      parts[fmt::format("Run only for crashes, time and memory, as {}", reason_of(entry))]
          .push_back(some_of(entry, entry.run));
    }
    if (was_unanswered && (entry.run >= entry.planned || entry.shortfall == Shortfall::NoReference))
      continue;
    parts[fmt::format("{}, as {}", entry.is_extra ? "Extra cases not run" : "Not run",
                      reason_of(entry))]
        .push_back(some_of(entry, entry.planned - std::min(entry.run, entry.planned)));
  }
  std::vector<std::string> texts;
  texts.reserve(parts.size());
  for (const auto& [opening, list] : parts) {
    texts.push_back(fmt::format("{}: {}.", opening, fmt::join(list, "; ")));
  }
  return texts;
}

std::string shortfall_label(const Account& account) {
  std::vector<std::string_view> reasons;
  for (const AccountEntry& entry : account) {
    const std::string_view reason = words_of(entry.shortfall).reason;
    if (entry.is_missed() && std::ranges::count(reasons, reason) == 0) reasons.push_back(reason);
  }
  return reasons.empty() ? "" : fmt::format("partly checked: {}", fmt::join(reasons, ", "));
}

}  // namespace tempter
