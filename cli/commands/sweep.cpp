#include "fuzz/sweep.h"

#include "cli/commands/commands.h"
#include "cli/commands/junit_file.h"
#include "cli/options/shared.h"
#include "cli/report/failure_text.h"
#include "cli/report/json.h"
#include "cli/report/junit.h"
#include "cli/report/solver_text.h"
#include "cli/report/terminal.h"

namespace tempter {
namespace {

const Option kMaxCells{"max-cells", "K",
                       table_text("the most cells in a maze, from {} to {}; required",
                                  limits::kMinLegalCells, limits::kMaxLegalCells)};

ExitStatus run_sweep_command(const Arguments& arguments) {
  const SweepOptions options{
      arguments.text(option::kOut),
      arguments.small_number(kMaxCells, limits::kMinLegalCells, limits::kMaxLegalCells),
      option::max_side(arguments),
      option::jobs(arguments),
      option::shard(arguments),
      option::fault(arguments),
      kSolvers,
      failure_text};
  option::require_writable(arguments, {option::kJunit});
  const SweepResult result = run_sweep(options, ProgressMeter("sweep").callback());
  complain_of_each(result.warnings);
  if (arguments.has(option::kJson)) {
    Json object{{"mazes", result.done.mazes}};
    object.update(tally_json(result.done.tally, options.fault));
    object.update({{"complete", result.done.complete},
                   {"resumed_mazes", result.resumed_mazes},
                   {"seconds", result.seconds},
                   {"findings", findings_json(worded(result.findings))}});
    print_json(object);
  } else {
    print(sweep_text(result, options) + "Again: " + arguments.command_line() + "\n");
  }
  const std::string run =
      fmt::format("up to {} cells, shard {}", options.max_cells, arguments.text(option::kShard));
  write_junit(arguments, junit_cases(worded(result.findings), run, result.done.complete),
              result.seconds);
  return status_after(!result.findings.empty(), result.storage_errors);
}

}  // namespace

Subcommand sweep_command() {
  using namespace option;
  return {
      "sweep",
      "",
      "cross-check the solvers on every legal case up to a size",
      table_text(
          "Puts every maze of up to K cells, with every T from {} to {}, to all five solvers, and "
          "stops at the first finding. An unfinished sweep "
          "resumes from its checkpoint under --out.",
          limits::kMinLegalSteps, limits::kMaxLegalSteps),
      {kMaxCells, kMaxSide, kJobs, kOut, kShard, kInject, kJson, kJunit},
      {"sweep --max-cells 12", "sweep --max-cells 20 --shard 3/8"},
      run_sweep_command};
}

}  // namespace tempter
