#include "fuzz/merge.h"

#include "base/errors.h"
#include "cli/commands/commands.h"
#include "cli/options/shared.h"
#include "cli/report/formats/json.h"
#include "cli/report/formats/terminal.h"
#include "cli/report/words/solver_text.h"

namespace tempter {
namespace {

ExitStatus run_merge(const Arguments& arguments) {
  if (!arguments.has(option::kOut)) throw InputError("merge needs --out DIR");
  const fs::path out = arguments.text(option::kOut);
  const MergeResult result = merge_campaigns(arguments.paths(), out);
  complain_of_each(result.warnings);
  Json sweeps = Json::array();
  for (const MergedSweep& sweep : result.sweeps) {
    sweeps.push_back({{"max_cells", sweep.max_cells},
                      {"max_side", sweep.max_side},
                      {"shards", sweep.shards},
                      {"missing", sweep.missing},
                      {"failed", sweep.failed},
                      {"complete", sweep.missing.empty()},
                      {"mazes", sweep.mazes},
                      {"cases", sweep.tally.cases},
                      {"yes", sweep.tally.yes},
                      {"submission", sweep.submission.empty() ? Json() : Json(sweep.submission)}});
  }
  if (arguments.has(option::kJson)) {
    print_json({{"inputs_read", result.inputs_read},
                {"inputs_kept", result.inputs_kept},
                {"findings", findings_json(result.findings)},
                {"sweeps", sweeps},
                {"warnings", json_strings(warning_texts(result.warnings))}});
  } else {
    print(merge_text(result, out));
  }
  return ExitStatus::Clean;
}

}  // namespace

Subcommand merge_command() {
  return {"merge",
          "DIR...",
          "combine the corpora, findings and sweep shards of several runs",
          "Adds to --out the inputs that add coverage, one finding for each signature, and the "
          "shards of sweeps. The folders named are only read, and a "
          "damaged file is reported and left out. It exits 0 once it has merged; `tempter replay` "
          "tells whether the findings still fail.",
          {option::kOut.saying("where the result goes; required"), option::kJson},
          {"merge shard-1 shard-2 --out merged"},
          run_merge};
}

}  // namespace tempter
