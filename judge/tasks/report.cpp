#include "judge/tasks/report.h"

namespace tempter {

SubmissionReport report_on(const Program& program, ProgramCheck check) {
  return {.path = program.name(),
          .language = std::string(program.language().name),
          .fingerprint = content_hash(program.name() + program.recipe().source),
          .check = std::move(check)};
}

}  // namespace tempter
