#include "base/encoding.h"
#include "cli/commands/commands.h"
#include "cli/commands/input_file.h"
#include "cli/commands/own_problem.h"
#include "cli/options/shared.h"
#include "cli/report/formats/json.h"
#include "cli/report/formats/terminal.h"
#include "oracle/text/validator.h"

namespace tempter {
namespace {

ExitStatus run_validate(const Arguments& arguments) {
  arguments.forbid({option::kToolsUnconfined}, "without a problem of your own");
  const InputFile input(arguments);
  const Validation result =
      validate_input(input.bytes(), input.name(), option::max_side(arguments));
  if (arguments.has(option::kJson)) {
    print_json({{"legal", !result.violation},
                {"cases", result.cases},
                {"problem", result.violation ? json_string(*result.violation) : Json()}});
  } else {
    print(printable(result.violation.value_or(
              fmt::format("{}: legal, {}", input.name(), counted(result.cases, "case")))) +
          "\n");
  }
  return result.violation ? ExitStatus::Finding : ExitStatus::Clean;
}

}  // namespace

Subcommand validate_command() {
  return {
      "validate",
      "[FILE]",
      "check judge input strictly",
      table_text("Accepts exactly the statement's format and limits: N and M from {} to {}, T "
                 "from {} to {}, "
                 "single spaces, capitals, one S and one D, "
                 "LF after every line, and a closing 0 0 0. It names the first line that "
                 "departs from them. A larger --max-side also allows a T of up to one more "
                 "than the cells of its largest grid.",
                 limits::kMinLegalSide, limits::kMaxLegalSide, limits::kMinLegalSteps,
                 limits::kMaxLegalSteps),
      option::with_own_problem({option::kMaxSideAllowed, option::kToolsUnconfined, option::kJson}),
      {"validate cases.in", "validate 1.in --grammar input.ctd"},
      run_validate,
      false,
      validate_own_input};
}

}  // namespace tempter
