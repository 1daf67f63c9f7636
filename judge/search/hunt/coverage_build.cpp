#include "judge/search/hunt/coverage_build.h"

#include "judge/run/fork_server/fork_server.h"

namespace tempter {

CoverageBuild build_for_coverage(const Program& program, std::vector<std::string> flags) {
  if (!program.language().instrumentable) return {nullptr, NoCoverage{}};
  if (!program.options().file_io.empty())
    return {nullptr, NoCoverage{NoCoverage::Reason::UsesFiles}};
  try {
    return {build_forking(program, std::move(flags)), std::nullopt};
  } catch (const CompileError& error) {
    return {nullptr, NoCoverage{NoCoverage::Reason::BuildFails, error.what()}};
  }
}

}  // namespace tempter
