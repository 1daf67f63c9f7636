#pragma once

#include <array>
#include <memory>
#include <string_view>

#include "solvers/solver.h"

namespace tempter {

#define TEMPTER_SOLVER(name, budget, description) std::unique_ptr<Solver> make_##name();
#include "solvers/registry.def"
#undef TEMPTER_SOLVER

struct SolverEntry {
  std::string_view name;
  std::uint64_t cross_check_budget;
  std::string_view description;
  std::unique_ptr<Solver> (*make)();
};

inline constexpr std::array kSolvers{
#define TEMPTER_SOLVER(name, budget, description) \
  SolverEntry{#name, budget, description, make_##name},
#include "solvers/registry.def"
#undef TEMPTER_SOLVER
};

}  // namespace tempter
