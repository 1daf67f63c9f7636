#include "base/switches.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

namespace tempter {
namespace {

struct Switchboard {
  /// With whether a table has asked about it.
  std::map<std::string, std::atomic<bool>> off;
  std::mutex counting;
  std::map<std::string, TechniqueCount> counts;
};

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
