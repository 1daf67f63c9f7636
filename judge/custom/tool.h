// A program that belongs to the problem: a generator, validator, checker or reference. It is built
// once, and contained as a submission is.
#pragma once

#include "judge/custom/description.h"
#include "judge/run/fork_server/forked_runs.h"

namespace tempter::custom {

/// The language of a file, or of the sources in a folder. Null if Tempter cannot run it.
const Language* language_of_tool(const fs::path& path);

/// Safe to use from several threads.
class Tool {
 public:
  /// Throws InputError if it cannot be read or does not compile.
  Tool(const fs::path& path, const Description& problem, const JudgeOptions& options);

  const std::string& name() const { return program_->name(); }
  const Program& program() const { return *program_; }
  bool starts_slowly() const { return program_->language().starts_slowly; }

  /// In a fresh process. `files` are pairs of name and content for its folder. What it writes to
  /// `report_file` there is put ahead of its standard error.
  RunResult run(const std::vector<std::string>& arguments, std::string_view input, double seconds,
                const std::vector<std::pair<std::string, std::string_view>>& files = {},
                const fs::path& report_file = {}) const;

  /// The same, from a fork server once that has become worth building. A run that does not exit
  /// with 0 or `other_good_status` is repeated in a fresh process, as is one with many arguments.
  RunResult run_quickly(const std::vector<std::string>& arguments, std::string_view input,
                        double seconds, int other_good_status = 0) const;

 private:
  std::unique_ptr<Program> program_;
  /// A quick run saves about a hundredth of what its build costs.
  ForkedRuns forked_{*program_};
};

}  // namespace tempter::custom
