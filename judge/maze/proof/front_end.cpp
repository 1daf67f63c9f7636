#include "judge/maze/proof/front_end.h"

#include <algorithm>

#include "base/files.h"
#include "base/sandbox/sandbox.h"
#include "judge/languages/c_family/c_family.h"
#include "judge/maze/proof/protocol.h"

namespace tempter {
namespace {

constexpr const char* kBitcodeFile = "program.bc";
/// Counted work ends a proof long before the clock does.
constexpr ResourceLimits kProverLimits{.cpu_seconds = 120,
                                       .wall_seconds = 240,
                                       .resident_bytes = std::uint64_t{1} << 30,
                                       .stack_bytes = 64 << 20,
                                       .output_bytes = 16 << 20,
                                       .file_bytes = 16 << 20};

prover::Outcome without_proof(std::string clause) {
  return {.reason = {prover::ReasonKind::NoBitcode, std::move(clause)}};
}

}  // namespace

RunResult run_clang(const Program& program, std::string_view source, const fs::path& folder,
                    const std::vector<std::string>& flags) {
  const Recipe& recipe = program.recipe();
  write_file(folder / recipe.file_name, source);
  if (program.language().write_support != nullptr) program.language().write_support(recipe, folder);
  std::vector<std::string> arguments = flags_for_clang(recipe);
  arguments.insert(arguments.begin(), {TEMPTER_PROVER_CLANG, recipe.file_name});
  arguments.insert(arguments.end(), prover::kClangFlags.begin(), prover::kClangFlags.end());
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  return run_tool(std::move(arguments), folder, program.options().sandbox);
}

prover::Outcome run_prover(const Program& program, const std::string& sample) {
  if (!fs::exists(TEMPTER_PROVER_CLANG))
    return without_proof(TEMPTER_PROVER_CLANG " is not installed");
  const ScratchFolder scratch(plain_temporary_root());
  if (!run_clang(program, program.recipe().source, scratch.path(), {"-o", kBitcodeFile})
           .succeeded())
    return without_proof(
        "clang, whose code the prover reads, does not compile it without exceptions");
  Command command = contained_command({helper_program(prover::kHelper).string(), kBitcodeFile},
                                      scratch.path(), Profile::Compile, program.options().sandbox);
  command.readable.emplace_back(command.arguments[0]);
  command.limits = kProverLimits;
  command.input = sample;
  const RunResult result = run(command);
  if (!result.succeeded()) return without_proof("the prover " + describe_ending(result));
  return nlohmann::json::parse(result.output).get<prover::Outcome>();
}

}  // namespace tempter
