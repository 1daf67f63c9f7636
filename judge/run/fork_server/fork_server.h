// Runs a C or C++ program thousands of times a second: it is started once, and forked for each
// input ahead of its constructors. Such runs only guide a search. They decide no verdict.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "base/shared_memory.h"
#include "judge/run/fork_server/protocol.h"
#include "judge/run/program.h"

namespace tempter {

/// What a forking build needs beside its own flags and files. Its work is counted if gcc is
/// given -fsanitize-coverage=trace-pc, or if it calls `extern "C" void tempter_count_work()`.
struct ForkingParts {
  std::vector<std::string> flags;
  std::vector<std::pair<std::string, std::string_view>> files;
};

/// Calls `build` with the parts to add, once more if the first way of linking fails. Throws
/// CompileError.
std::unique_ptr<Program> build_forking(
    const std::function<std::unique_ptr<Program>(const ForkingParts&)>& build);
/// The program's own source, with more `flags` and with its basic blocks counted.
std::unique_ptr<Program> build_forking(const Program& program, std::vector<std::string> flags);

class ForkServer {
 public:
  enum class Ending : std::uint8_t {
    Finished,
    /// By a signal, or with an exit status other than 0.
    Crashed,
    OutOfWork,
    /// It slept or waited, or `should_stop` said so.
    Stopped,
  };

  static constexpr std::size_t kArgumentBytes = 24;

  struct Settings {
    /// Each run gets the C string with which the switches begin.
    bool takes_argument = false;
    /// The program is a plain build of C or C++, into which the server is loaded as it starts. That
    /// saves a build, but each fork takes twice as long and no work is counted.
    bool is_preloaded = false;
  };

  /// `program` must outlive the server.
  ForkServer(const Program& program, Settings settings) : program_(program), settings_(settings) {}
  explicit ForkServer(const Program& forking) : ForkServer(forking, {}) {}

  /// From now on a run is also out of work after this much CPU time. 0 is no limit.
  void limit_cpu_time(double seconds) { cpu_limit_ = seconds; }

  /// Without `should_stop`, a run that does no work for some
  /// seconds is stopped. A run that is killed from outside is repeated; throws HarnessError if that
  /// keeps happening.
  Ending run(std::string_view input, std::uint64_t work_limit,
             const std::function<bool()>& should_stop = {});

  // Of the last run.
  std::string output() const;
  const fork_server::Reply& reply() const { return reply_; }
  const fork_server::Trace& trace() const { return *trace_; }

  /// The program has these as `extern "C" unsigned char* tempter_switches`. They start at 0 and
  /// keep their values between runs.
  std::span<std::uint8_t> switches() { return *switches_; }

 private:
  void start();
  /// Nothing if the server or the run was killed.
  std::optional<Ending> await_ending(std::uint64_t work_limit,
                                     const std::function<bool()>& should_stop);

  const Program& program_;
  Settings settings_;
  double cpu_limit_ = 0;
  fork_server::Reply reply_{};
  ScratchFolder folder_;
  SharedMemory<fork_server::Trace> trace_;
  SharedMemory<fork_server::Switches> switches_;
  Descriptor input_ = Descriptor::in_memory();
  Descriptor output_ = Descriptor::in_memory();
  Descriptor socket_;
  std::optional<Process> server_;
};

}  // namespace tempter
