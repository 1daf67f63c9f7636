#include "base/scan.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

constexpr std::array<std::string_view, 8> kLayers{"embedded", "base",  "solvers",  "oracle",
                                                  "fuzz",     "judge", "problems", "cli"};

/// The includes of `source`, a file in `layer`, that point upwards or out of the layers.
std::vector<std::string_view> upward_includes(std::string_view layer, std::string_view source) {
  std::vector<std::string_view> found;
  for (const std::string_view line : split(source, "\n")) {
    if (!trimmed(line).starts_with("#include")) continue;
    std::string_view rest = line.substr(line.find_first_of("\"<") + 1);
    const auto* used = std::ranges::find(kLayers, take_until(rest, "/"));
    const bool is_own = has_text(line, "\"") || used != kLayers.end();
    if (is_own && (used > std::ranges::find(kLayers, layer) || has_text(line, "..")))
      found.push_back(line);
  }
  return found;
}

TEST(Layers, AnUpwardIncludeIsSeenHoweverItIsSpelled) {
  for (const char* line :
       {"#include \"fuzz/sweep.h\"", "#include <cli/main.h>", "#include \"oracle/../fuzz/a.h\""}) {
    EXPECT_THAT(upward_includes("oracle", line), ElementsAre(line));
  }
  EXPECT_THAT(upward_includes("oracle", "#include <sys/stat.h>\n#include \"solvers/maze.h\""),
              IsEmpty());
}

TEST(Layers, IncludesPointOneWay) {
  for (const std::string_view layer : std::span(kLayers).subspan(1)) {
    const std::vector<fs::path> files = files_below(source_path(layer));
    EXPECT_GT(files.size(), 10U);
    for (const fs::path& file : files)
      EXPECT_THAT(upward_includes(layer, read_file(file)), IsEmpty()) << file;
  }
}

TEST(Layers, ASolverSharesOnlyTheValueTypes) {
  for (const SolverEntry& solver : kSolvers) {
    const std::string source = read_file(source_path(fmt::format("solvers/{}.cpp", solver.name)));
    for (const std::string_view line : split(source, "\n")) {
      if (!line.starts_with("#include \"")) continue;
      EXPECT_TRUE(has_text(line, "/registry.h") || has_text(line, "/solver.h") ||
                  has_text(line, solver.name))
          << line;
    }
  }
}

}  // namespace
}  // namespace tempter
