#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/store/json_file.h"
#include "judge/run/program.h"
#include "solvers/faults/catalogue.h"
#include "solvers/registry.h"

namespace tempter {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

/// From "2 2 3 SD/..".
Maze maze_of(std::string text);
// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest finds it by this name
void PrintTo(const Maze& maze, std::ostream* out);

fs::path source_path(const fs::path& relative);
fs::path example(const fs::path& name);

/// The accepted example, with `from` replaced by `to`.
std::string accepted_with(std::string_view from, std::string_view to);

/// The registry with one solver replaced by a broken one.
std::vector<SolverEntry> solvers_with(std::string_view name, std::unique_ptr<Solver> (*make)());
/// Wrong only on a path over all of a 2x3 grid.
std::unique_ptr<Solver> make_false_no();

/// The message of the exception that `action` throws, which must be an `Error`.
template <class Error, class Action>
std::string error_from(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

/// A test with a folder of its own.
class InFolder : public testing::Test {
 protected:
  fs::path path(const fs::path& name) const { return folder_.path() / name; }
  fs::path write(const fs::path& name, std::string_view content) const;
  std::string read(const fs::path& name) const { return read_file(path(name)); }
  /// Every file below `name`, by its path from there.
  std::map<std::string, std::string> contents(const fs::path& name) const;

  std::unique_ptr<Program> build(const fs::path& name, std::string_view source,
                                 const JudgeOptions& options = {}) const;

  /// The real command, started in this folder.
  Command tempter_command(std::vector<std::string> arguments) const;
  RunResult tempter(std::vector<std::string> arguments, std::string input = "") const;
  /// With --json. The exit status must be `status`.
  Json tempter_json(std::vector<std::string> arguments, int status) const;

 private:
  ScratchFolder folder_;
};

#define SKIP_WITHOUT_LIBFUZZER() \
  if (!TEMPTER_HAS_LIBFUZZER) GTEST_SKIP() << "only clang has libFuzzer"

}  // namespace tempter
