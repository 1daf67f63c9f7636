#pragma once

#include <memory>

#include "base/store/json_file.h"
#include "judge/run/program.h"

namespace tempter {

/// Of a timed command. It has the user's precompiled headers, as every check but the first does.
std::vector<std::string> bench_environment();

/// A scratch folder with the baseline program built in it, where whole processes are timed.
class Workbench {
 public:
  explicit Workbench(const fs::path& baseline_source);

  struct Timed {
    double seconds = 0;
    RunResult run;
  };
  /// The fastest of `runs`, by the wall clock. Throws unless each exits 0.
  Timed timed(const std::vector<std::string>& arguments, const std::string& input, int runs) const;
  /// `script` has the command as $0 and the baseline program as $1.
  Timed shell(const std::string& script) const;
  /// With --json.
  Json report_of(std::vector<std::string> words) const;

  std::string tempter() const { return tempter_; }
  std::string baseline() const { return baseline_->executable(); }
  const Program& baseline_program() const { return *baseline_; }
  const fs::path& folder() const { return folder_.path(); }

 private:
  ScratchFolder folder_;
  std::string tempter_ = helper_program("tempter");
  std::unique_ptr<Program> baseline_;
};

}  // namespace tempter
