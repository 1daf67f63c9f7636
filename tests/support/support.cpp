#include "tests/support/support.h"

#include "base/sandbox/tool_cache.h"
#include "base/scan.h"
#include "judge/run/build.h"
#include "oracle/text/case_reader.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

class FalseNo final : public Solver {
 public:
  Answer solve(const Maze& maze, WorkBudget& budget, Path& path) override {
    if (maze.cells() == 6 && maze.steps() == 5) return Answer::No;
    return honest_->solve(maze, budget, path);
  }

 private:
  std::unique_ptr<Solver> honest_ = make_parity();
};

}  // namespace

Maze maze_of(std::string text) {
  text[text.rfind(' ')] = '\n';
  std::ranges::replace(text, '/', '\n');
  return parse_cases(text).at(0);
}

void PrintTo(const Maze& maze, std::ostream* out) { *out << one_line(maze); }

fs::path source_path(const fs::path& relative) { return TEMPTER_SOURCE_FOLDER / relative; }
fs::path example(const fs::path& name) { return source_path("corpus/submissions") / name; }

std::string accepted_with(std::string_view from, std::string_view to) {
  std::string source = read_file(example("accepted.cpp"));
  EXPECT_THAT(source, HasSubstr(std::string(from)));
  replace_all(source, from, to);
  return source;
}

std::vector<SolverEntry> solvers_with(std::string_view name, std::unique_ptr<Solver> (*make)()) {
  std::vector<SolverEntry> solvers(kSolvers.begin(), kSolvers.end());
  std::ranges::find(solvers, name, &SolverEntry::name)->make = make;
  return solvers;
}

std::unique_ptr<Solver> make_false_no() { return std::make_unique<FalseNo>(); }

fs::path InFolder::write(const fs::path& name, std::string_view content) const {
  write_file(path(name), content);
  return path(name);
}

std::map<std::string, std::string> InFolder::contents(const fs::path& name) const {
  std::map<std::string, std::string> files;
  for (const fs::path& file : files_below(path(name)))
    files[file.lexically_relative(path(name))] = read_file(file);
  return files;
}

std::unique_ptr<Program> InFolder::build(const fs::path& name, std::string_view source,
                                         const JudgeOptions& options) const {
  return build_submission(write(name, source), options);
}

Command InFolder::tempter_command(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), helper_program("tempter").string());
  make_folders(path(".tmp"));
  return {.arguments = std::move(arguments),
          .environment = {"PATH=/usr/bin:/bin", "TMPDIR=" + path(".tmp").string(),
                          "XDG_CACHE_HOME=" + tool_cache_root().parent_path().string()},
          .folder = folder_.path()};
}

RunResult InFolder::tempter(std::vector<std::string> arguments, std::string input) const {
  Command command = tempter_command(std::move(arguments));
  command.input = std::move(input);
  RunResult result = run(command);
  EXPECT_EQ(result.ending, Ending::Exited) << result.errors;
  EXPECT_TRUE(fs::is_empty(path(".tmp"))) << "a scratch folder was left behind";
  return result;
}

Json InFolder::tempter_json(std::vector<std::string> arguments, int status) const {
  arguments.emplace_back("--json");
  const RunResult result = tempter(std::move(arguments));
  EXPECT_EQ(result.code, status) << result.output << result.errors;
  Json object = Json::parse(result.output);
  EXPECT_EQ(object["format"], 1);
  return object;
}

}  // namespace tempter
