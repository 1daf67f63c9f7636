#include "judge/search/hunt/unreached.h"

#include <map>

#include "base/sandbox/sandbox.h"
#include "base/scan.h"
#include "base/store/json_file.h"
#include "judge/run/runner.h"

namespace tempter {
namespace {

/// After this much, each further input gets only a moment, which is all that most of them need.
constexpr double kSecondsForSlowInputs = 4;
constexpr double kMoment = 0.03;

/// Returns the number of inputs that it did not finish, and so left no record of.
std::size_t run_with_gcov(const Program& counting, const std::vector<std::string>& inputs) {
  std::size_t unfinished = 0;
  double spent = 0;
  for (const std::string& input : inputs) {
    const RunResult result =
        Runner(counting).fresh({.input = input,
                                .cpu_seconds = spent < kSecondsForSlowInputs ? 2 : kMoment,
                                .may_write_beside_itself = true});
    spent += result.cpu_seconds;
    if (result.ending != Ending::Exited) ++unfinished;
  }
  return unfinished;
}

/// By line number. A line of a template is listed once for each instance.
std::map<int, bool> reached_lines(const Program& counting, const fs::path& gcov) {
  const RunResult listing =
      run_tool({gcov.string(), "--json-format", "--stdout", "program-main.gcda"}, counting.folder(),
               counting.options().sandbox);
  std::map<int, bool> reached;
  const Json parsed = Json::parse(listing.output);
  for (const Json& file : parsed.at("files")) {
    if (file.at("file") != counting.recipe().file_name) continue;
    for (const Json& line : file.at("lines")) {
      reached[line.at("line_number").get<int>()] |= line.at("count") != 0;
    }
  }
  return reached;
}

}  // namespace

LineCoverage measure_lines(const Program& program, const std::vector<std::string>& inputs) {
  const std::optional<fs::path> gcov = find_tool("gcov");
  if (!gcov) return {.obstacle = LineCoverage::Obstacle::NoGcov};
  LineCoverage coverage;
  try {
    const std::unique_ptr<Program> counting = program.variant({"-O0", "--coverage"});
    coverage.inputs = inputs.size();
    coverage.unfinished_inputs = run_with_gcov(*counting, inputs);
    if (!fs::exists(counting->folder() / "program-main.gcda")) {
      return {.obstacle = LineCoverage::Obstacle::NoCounts};
    }
    for (const auto& [number, reached] : reached_lines(*counting, *gcov)) {
      const std::string text = program.source_line(number);
      // gcov puts the clean-up after an exception on a closing brace.
      if (text.find_first_not_of("{}; \t") == std::string::npos) continue;
      ++coverage.lines_of_code;
      if (!reached) coverage.unreached.push_back({number, text});
    }
  } catch (const CompileError&) {
    return {.obstacle = LineCoverage::Obstacle::BuildFails};
  } catch (const Json::exception&) {
    return {.obstacle = LineCoverage::Obstacle::UnreadableListing};
  }
  return coverage;
}

}  // namespace tempter
