// A program that belongs to the problem: a generator, validator, checker or reference. It is built
// once, and contained as a submission is.
#pragma once

#include "judge/custom/description.h"
#include "judge/run/runner.h"

namespace tempter::custom {

/// No problem has this as an input or an output, so a tool that accepts it is broken.
inline constexpr std::string_view kNonsense = "?\x01 no\x7F sense";

/// The language of a file, or of the sources in a folder. Null if Tempter cannot run it.
const Language* language_of_tool(const fs::path& path);

/// False too for Python 2, some of which Python 3 compiles and then fails on.
bool can_run_as_tool(const fs::path& path);

/// Compiles side by side the programs that every check needs, so that each Tool finds its build
/// kept. An error is left for the Tool to report.
void build_ahead(const Description& problem, const JudgeOptions& options, int jobs);

/// Safe to use from several threads.
class Tool {
 public:
  /// Throws InputError if it cannot be read or does not compile.
  Tool(const fs::path& path, const Description& problem, const JudgeOptions& options);

  const std::string& name() const { return program_->name(); }
  const Program& program() const { return *program_; }
  std::shared_ptr<const Program> shared_program() const { return program_; }
  bool starts_slowly() const { return program_->language().starts_slowly; }

  /// In a fresh process. `files` are pairs of name and content for its folder. What it writes to
  /// `report_file` there is put ahead of its standard error.
  RunResult run(const std::vector<std::string>& arguments, std::string_view input, double seconds,
                const std::vector<std::pair<std::string, std::string_view>>& files = {},
                const fs::path& report_file = {}) const;

  /// The same in a worker. A run that does not exit with 0 or `other_good_status` is repeated in a
  /// fresh process.
  RunResult run_quickly(const std::vector<std::string>& arguments, std::string_view input,
                        double seconds, int other_good_status = 0) const;

 private:
  std::shared_ptr<const Program> program_;
  Runner runner_{*program_};
};

}  // namespace tempter::custom
