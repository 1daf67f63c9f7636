// Deliberately broken solvers. They show that the harness can fail, measure how fast it does, and
// give names to the mistakes in submissions.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "solvers/faults/classic_search.h"

namespace tempter {

enum class Symptom : std::uint8_t {
  WrongAnswer,
  Crash,
  Hang,
  /// Only a sanitizer is sure to see it: on a judge the output may well be right.
  Silent,
};

struct Fault {
  std::string_view name;
  std::string_view description;
  std::unique_ptr<ClassicSearch> (*make)();
  Symptom symptom = Symptom::WrongAnswer;
};

const std::vector<Fault>& fault_catalogue();

template <class Broken>
std::unique_ptr<ClassicSearch> make_fault() {
  return std::make_unique<Broken>();
}

// The catalogue's chapters, one file each.
std::vector<Fault> cut_faults();
std::vector<Fault> search_faults();
std::vector<Fault> grid_faults();
std::vector<Fault> sequence_faults();
std::vector<Fault> hazard_faults();
std::vector<Fault> rare_faults();

}  // namespace tempter
