// RapidCheck properties. The tests run them all; `faults --score` borrows their generator.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solvers/registry.h"

namespace tempter {

std::vector<std::string_view> property_names();

/// Tries the property on `runs` inputs. Returns RapidCheck's shrunk counterexample if it fails.
std::optional<std::string> check_property(std::string_view name, std::uint64_t seed, int runs,
                                          std::span<const SolverEntry> solvers = kSolvers);

/// The input that RapidCheck would try in run number `run`.
Cases property_input(std::uint64_t seed, std::uint64_t run);

}  // namespace tempter
