// The layout of docs/architecture.md, enforced.
#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "base/scan.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

/// The rooms of the wing that knows programs, and of the one that knows mazes, from the bottom up.
const std::vector<std::string_view> kProgramWing{"judge/intake", "judge/languages", "judge/run",
                                                 "judge/search", "judge/explain",   "judge/custom"};
const std::vector<std::string_view> kMazeWing{"solvers", "oracle", "fuzz"};

/// Each room, with those that it may include, and itself.
const auto kRooms = [] {
  std::map<std::string_view, std::set<std::string_view>> rooms{{"base", {"base"}}};
  const auto stand = [&](std::string_view room, std::initializer_list<std::string_view> below) {
    rooms[room].insert(room);
    for (const std::string_view each : below)
      rooms[room].insert(rooms.at(each).begin(), rooms.at(each).end());
  };
  for (const auto& wing : {kProgramWing, kMazeWing}) {
    std::string_view below = "base";
    for (const std::string_view room : wing) stand(room, {std::exchange(below, room)});
  }
  stand("judge/maze", {"judge/explain", "fuzz"});
  stand("judge/tasks", {"judge/maze", "judge/custom"});
  stand("cli", {"judge/tasks"});
  return rooms;
}();

/// All that two solvers may have in common: values, limits and the interface.
const std::set<std::string_view> kSharedBySolvers{"solvers/maze.h",       "solvers/limits.h",
                                                  "solvers/solver.h",     "solvers/registry.h",
                                                  "solvers/registry.def", "base/limits.h"};

std::string_view room_of(std::string_view path) {
  return path.substr(0, path.find('/', path.starts_with("judge/") ? path.find('/') + 1 : 0));
}

bool is_without_mazes(std::string_view room) {
  return room == "base" || std::ranges::count(kProgramWing, room) > 0;
}

/// The project's own files that `source` includes, however that is spelled.
std::vector<std::string_view> own_includes(std::string_view source) {
  std::vector<std::string_view> paths;
  for (std::string_view line : split(source, "\n")) {
    line = trimmed(line);
    if (!line.starts_with('#') || !trimmed(line.substr(1)).starts_with("include")) continue;
    const bool is_quoted = has_text(line, "\"");
    take_until(line, "\"<");
    const std::string_view path = take_until(line, "\">");
    if (is_quoted || kRooms.contains(room_of(path)) || room_of(path) == "tests")
      paths.push_back(path);
  }
  return paths;
}

bool may_include(std::string_view file, std::string_view path) {
  const std::string_view room = room_of(file);
  if (path == fmt::format("embedded/{}.h", fs::path(room).filename().string())) return true;
  // A fuzz target is a program of its own, and may link whatever it tests.
  const std::string_view reach = file.starts_with("fuzz/targets/") ? "cli" : room;
  return !has_text(path, "..") && kRooms.at(reach).contains(room_of(path));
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

/// `file` is a path from the root, in one of the rooms.
std::vector<std::string> broken_rules(std::string_view file, std::string_view source) {
  const std::string_view room = room_of(file);
  std::vector<std::string> broken;
  for (const std::string_view included : own_includes(source)) {
    if (!may_include(file, included)) {
      broken.push_back(fmt::format("includes {}", included));
    } else if (room == "solvers" && !keeps_solvers_apart(file, included)) {
      broken.push_back(fmt::format("shares {}", included));
    }
  }
  if (is_without_mazes(room) && names_maze(source)) broken.emplace_back("names Maze");
  return broken;
}

std::vector<std::string> rules_broken_by_including(std::string_view file, std::string_view path) {
  return broken_rules(file, fmt::format("#include \"{}\"\n", path));
}

TEST(Layers, AnIncludeUpwardsOrAcrossIsSeen) {
  for (const auto& [file, included] :
       {std::pair("base/a.h", "solvers/maze.h"), std::pair("oracle/a.h", "fuzz/sweep.h"),
        std::pair("judge/intake/a.h", "judge/languages/a.h"),
        std::pair("judge/run/a.h", "judge/search/a.h"),
        std::pair("judge/search/a.h", "judge/explain/a.h"),
        std::pair("judge/maze/a.h", "judge/tasks/a.h"),
        std::pair("judge/maze/a.h", "judge/custom/a.h"),
        std::pair("judge/custom/a.h", "judge/maze/a.h"),
        std::pair("judge/custom/a.h", "oracle/a.h"), std::pair("judge/tasks/a.h", "cli/a.h"),
        std::pair("cli/a.h", "tests/support/support.h"), std::pair("fuzz/a.h", "judge/run/a.h"),
        std::pair("judge/run/a.h", "solvers/limits.h"),
        std::pair("judge/run/a.h", "embedded/fuzz.h"),
        std::pair("oracle/a.h", "oracle/../fuzz/a.h"), std::pair("oracle/a.h", "geometry.h")}) {
    EXPECT_THAT(rules_broken_by_including(file, included),
                ElementsAre(fmt::format("includes {}", included)));
  }
  EXPECT_THAT(broken_rules("fuzz/a.h", " # include <cli/a.h>"), ElementsAre("includes cli/a.h"));
  EXPECT_THAT(broken_rules("fuzz/a.h", "#include <sys/stat.h>\n#include \"oracle/a.h\""),
              IsEmpty());
}

TEST(Layers, AMazeOutsideItsWingIsSeen) {
  for (const std::string_view room : {"base", "judge/run", "judge/custom"})
    EXPECT_THAT(broken_rules(fmt::format("{}/a.h", room), "class Maze;"),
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

TEST(Layers, EveryFileOfTheJudgeIsInARoom) {
  for (const fs::directory_entry& entry : fs::directory_iterator(source_path("judge")))
    EXPECT_TRUE(kRooms.contains("judge/" + entry.path().filename().string())) << entry;
}

TEST(Layers, TheSourceBreaksNoRule) {
  for (const auto& [room, below] : kRooms) {
    const std::vector<fs::path> files = files_below(source_path(room));
    EXPECT_THAT(files, Not(IsEmpty())) << room;
    for (const fs::path& file : files) {
      const std::string name = file.lexically_relative(source_path("base").parent_path());
      EXPECT_THAT(broken_rules(name, read_file(file)), IsEmpty()) << name;
    }
  }
}

}  // namespace
}  // namespace tempter
