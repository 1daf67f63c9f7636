#include "base/switches.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <utility>

namespace tempter {
namespace {

struct Switchboard {
  /// With whether a table has asked about it.
  std::map<std::string, std::atomic<bool>> off;
  std::mutex counting;
  std::map<std::string, TechniqueCount> counts;
};

std::atomic<bool> notes_proposals = false;
thread_local std::vector<Technique> proposed;

Switchboard& switchboard() {
  static Switchboard board;
  return board;
}

std::string full_name(const Technique& technique) {
  std::string name = std::string(technique.table).append("/").append(technique.name);
  std::ranges::replace(name, ' ', '-');
  return name;
}

}  // namespace

bool Technique::is_on() const {
  auto& off = switchboard().off;
  if (off.empty()) return true;
  const auto found = off.find(full_name(*this));
  if (found != off.end()) found->second = true;
  return found == off.end();
}

void Technique::count(bool has_helped) const {
  const std::string key = full_name(*this);
  const std::lock_guard lock(switchboard().counting);
  TechniqueCount& count = switchboard().counts.try_emplace(key, TechniqueCount{key}).first->second;
  ++count.uses;
  count.helped += has_helped ? 1 : 0;
}

void Technique::propose() const {
  // Some inputs are made and never run by themselves.
  constexpr std::size_t kMostForOneInput = 8;
  if (!notes_proposals) return;
  if (proposed.size() == kMostForOneInput) proposed.erase(proposed.begin());
  proposed.push_back(*this);
}

void count_proposals(bool have_helped) {
  for (const Technique& technique : std::exchange(proposed, {})) technique.count(have_helped);
}

void note_proposals(bool is_on) { notes_proposals = is_on; }

void switch_off(const std::vector<std::string>& names) {
  switchboard().off.clear();
  for (const std::string& name : names) switchboard().off[name] = false;
}

std::vector<std::string> unmet_switches() {
  std::vector<std::string> names;
  for (const auto& [name, was_met] : switchboard().off) {
    if (!was_met) names.push_back(name);
  }
  return names;
}

std::vector<TechniqueCount> technique_counts() {
  const std::lock_guard lock(switchboard().counting);
  std::vector<TechniqueCount> counts;
  counts.reserve(switchboard().counts.size());
  for (const auto& [name, count] : switchboard().counts) counts.push_back(count);
  return counts;
}

}  // namespace tempter
