#pragma once

#include <span>
#include <string>
#include <string_view>

#include "solvers/maze.h"

namespace tempter {

inline constexpr std::string_view kTerminator = "0 0 0\n";

char symbol_at(const Maze& maze, Cell cell);
void append_case(std::string& text, const Maze& maze);

/// Complete judge input, ending in `0 0 0`.
std::string print_cases(std::span<const Maze> cases);
/// For messages: "2 2 3 SD/..".
std::string one_line(const Maze& maze);

inline std::string_view yes_or_no(bool yes) { return yes ? "YES" : "NO"; }

}  // namespace tempter
