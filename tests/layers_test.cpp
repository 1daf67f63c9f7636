// The layout of docs/architecture.md, enforced.
#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "base/scan.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

/// Each layer, and those that it may include besides itself.
const std::map<std::string_view, std::set<std::string_view>> kLayers{
    {"base", {}},
    {"solvers", {"base"}},
    {"oracle", {"base", "solvers"}},
    {"fuzz", {"base", "solvers", "oracle"}},
    {"judge", {"base"}},
    {"check", {"base", "judge"}},
    {"explain", {"base", "judge", "check"}},
    {"problems", {"base", "solvers", "oracle", "fuzz", "judge", "check", "explain"}},
    {"cli", {"base", "solvers", "oracle", "fuzz", "judge", "check", "explain", "problems"}}};

const std::set<std::string_view> kLayersWithoutMazes{"base", "judge", "check", "explain"};

/// All that two solvers may have in common: values, limits and the interface.
const std::set<std::string_view> kSharedBySolvers{"solvers/maze.h",       "solvers/limits.h",
                                                  "solvers/solver.h",     "solvers/registry.h",
                                                  "solvers/registry.def", "base/limits.h"};

std::string_view top_folder(std::string_view path) { return take_until(path, "/"); }

/// The project's own files that `source` includes, however that is spelled.
std::vector<std::string_view> own_includes(std::string_view source) {
  std::vector<std::string_view> paths;
  for (std::string_view line : split(source, "\n")) {
    line = trimmed(line);
    if (!line.starts_with('#') || !trimmed(line.substr(1)).starts_with("include")) continue;
    const bool is_quoted = has_text(line, "\"");
    take_until(line, "\"<");
    const std::string_view path = take_until(line, "\">");
    if (is_quoted || kLayers.contains(top_folder(path)) || top_folder(path) == "tests")
      paths.push_back(path);
  }
  return paths;
}

bool may_include(std::string_view layer, std::string_view path) {
  if (path == fmt::format("embedded/{}.h", layer)) return true;
  return !has_text(path, "..") &&
         (top_folder(path) == layer || kLayers.at(layer).contains(top_folder(path)));
}

/// "solvers/bitboard" for that solver and its helper files, and "solvers/faults" for the faults.
std::string_view owner_of(std::string_view path) {
  return path.substr(0, path.find_first_of("_./", path.find('/') + 1));
}

bool keeps_solvers_apart(std::string_view file, std::string_view included) {
  return kSharedBySolvers.contains(included) ||
         (!kSharedBySolvers.contains(file) && owner_of(included) == owner_of(file));
}

bool names_maze(std::string_view source) {
  const auto is_in_name = [&](std::size_t at) {
    return at < source.size() && std::isalnum(static_cast<unsigned char>(source[at])) != 0;
  };
  constexpr std::string_view kName = "Maze";
  for (std::size_t at = 0; (at = source.find(kName, at)) != std::string_view::npos; ++at) {
    if (!is_in_name(at - 1) && !is_in_name(at + kName.size())) return true;
  }
  return false;
}

/// `file` is a path from the root, in one of the layers.
std::vector<std::string> broken_rules(std::string_view file, std::string_view source) {
  const std::string_view layer = top_folder(file);
  std::vector<std::string> broken;
  for (const std::string_view included : own_includes(source)) {
    if (!may_include(layer, included)) {
      broken.push_back(fmt::format("includes {}", included));
    } else if (layer == "solvers" && !keeps_solvers_apart(file, included)) {
      broken.push_back(fmt::format("shares {}", included));
    }
  }
  if (kLayersWithoutMazes.contains(layer) && names_maze(source)) broken.emplace_back("names Maze");
  return broken;
}

std::vector<std::string> rules_broken_by_including(std::string_view file, std::string_view path) {
  return broken_rules(file, fmt::format("#include \"{}\"\n", path));
}

TEST(Layers, AnIncludeUpwardsOrAcrossIsSeen) {
  for (const auto& [file, included] :
       {std::pair("base/a.h", "solvers/maze.h"), std::pair("oracle/a.h", "fuzz/sweep.h"),
        std::pair("judge/a.h", "judge/search/problem.h"), std::pair("check/a.h", "explain/a.h"),
        std::pair("problems/a.h", "cli/a.h"), std::pair("cli/a.h", "tests/support/support.h"),
        std::pair("solvers/a.h", "judge/run/program.h"),
        std::pair("oracle/a.h", "judge/run/program.h"),
        std::pair("fuzz/a.h", "judge/run/program.h"),
        std::pair("fuzz/a.h", "judge/search/problem.h"), std::pair("judge/a.h", "solvers/limits.h"),
        std::pair("check/a.h", "oracle/reference.h"), std::pair("explain/a.h", "fuzz/sweep.h"),
        std::pair("judge/a.h", "embedded/fuzz.h"), std::pair("oracle/a.h", "oracle/../fuzz/a.h"),
        std::pair("oracle/a.h", "geometry.h")}) {
    EXPECT_THAT(rules_broken_by_including(file, included),
                ElementsAre(fmt::format("includes {}", included)));
  }
  EXPECT_THAT(broken_rules("fuzz/a.h", " # include <cli/a.h>"), ElementsAre("includes cli/a.h"));
  EXPECT_THAT(broken_rules("fuzz/a.h", "#include <sys/stat.h>\n#include \"oracle/a.h\""),
              IsEmpty());
}

TEST(Layers, AMazeOutsideItsWingIsSeen) {
  for (const std::string_view layer : kLayersWithoutMazes)
    EXPECT_THAT(broken_rules(fmt::format("{}/a.h", layer), "class Maze;"),
                ElementsAre("names Maze"));
  EXPECT_THAT(broken_rules("oracle/a.h", "class Maze;"), IsEmpty());
}

TEST(Layers, CodeThatTwoSolversShareIsSeen) {
  for (const auto& [file, included] :
       {std::pair("solvers/naive.cpp", "solvers/bitboard_board.h"),
        std::pair("solvers/frontier_plugs.cpp", "solvers/bitboard_board.h"),
        std::pair("solvers/bitboard_widening.h", "solvers/faults/catalogue.h"),
        std::pair("solvers/faults/cut_faults.cpp", "solvers/frontier.h"),
        std::pair("solvers/maze.h", "solvers/maze_steps.h"),
        std::pair("solvers/parity.cpp", "base/random.h")}) {
    EXPECT_THAT(rules_broken_by_including(file, included),
                ElementsAre(fmt::format("shares {}", included)));
  }
  EXPECT_THAT(rules_broken_by_including("solvers/frontier.h", "solvers/frontier_table.h"),
              IsEmpty());
}

TEST(Layers, TheSourceBreaksNoRule) {
  for (const auto& [layer, below] : kLayers) {
    const std::vector<fs::path> files = files_below(source_path(layer));
    EXPECT_THAT(files, Not(IsEmpty())) << layer;
    for (const fs::path& file : files) {
      const std::string name = file.lexically_relative(source_path(layer).parent_path());
      EXPECT_THAT(broken_rules(name, read_file(file)), IsEmpty()) << name;
    }
  }
}

}  // namespace
}  // namespace tempter
