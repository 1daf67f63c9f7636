// Keeps different disagreements apart, each with its smallest input.
#pragma once

#include <map>
#include <mutex>
#include <set>

#include "judge/search/rivals/panel.h"

namespace tempter {

struct Disagreement {
  Test test;
  /// What it was shrunk from.
  std::string original;
  Camps camps;
  /// For each camp.
  std::vector<int> lines_of_crashes;
};

/// The camps in fresh processes. Nothing if no two programs are compared.
std::optional<Disagreement> hear(const Panel& panel, const Test& test,
                                 const std::string* given = nullptr);

/// Safe to use from several threads.
class Disagreements {
 public:
  /// Only an input that `is_plausible` passes is kept. It may be empty.
  Disagreements(const Problem& problem, const Panel& panel,
                std::function<bool(const Test&)> is_plausible)
      : problem_(problem), panel_(panel), is_plausible_(std::move(is_plausible)) {}

  /// Confirms it in fresh processes, and shrinks it once for each camp that is new: a crash that
  /// was not seen before, or a smaller camp that is not made of camps that were.
  std::vector<Disagreement> add(const Test& test, const Camps& seen,
                                const std::string* given = nullptr);

 private:
  bool is_new_minority(const Camps& camps, const Camp& camp) const;
  bool is_new(const Disagreement& found, std::size_t camp) const;
  void remember(const Disagreement& found);
  std::optional<Disagreement> confirmed(const Test& test, const std::string* given) const;
  Disagreement shrunk(Disagreement found, std::size_t camp) const;

  const Problem& problem_;
  const Panel& panel_;
  std::function<bool(const Test&)> is_plausible_;
  std::mutex mutex_;
  std::vector<std::vector<std::size_t>> minorities_;
  /// By the first member of the camp.
  std::set<std::pair<std::size_t, CrashSite>> crashes_;
  /// Only a closer look tells two crashes of one shape apart, and so many of them get one.
  std::map<std::string, int> looks_;
};

}  // namespace tempter
