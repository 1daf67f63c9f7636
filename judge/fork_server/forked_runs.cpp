#include "judge/fork_server/forked_runs.h"

#include <sys/wait.h>

#include <algorithm>

#include "base/stopwatch.h"

namespace tempter {
namespace {

/// Past either of these, the start of a process is a small part of a run.
constexpr double kSecondsForAForkedRun = 0.2;
constexpr std::size_t kLongestForkedInput = 64 << 10;

}  // namespace

std::unique_ptr<ForkServer> ForkedRuns::take_server(bool takes_argument) const {
  std::call_once(built_, [&] {
    try {
      forking_ = build_forking(
          [&](const ForkingParts& parts) {  // The program calls nothing in the server's library, so
                                            // the linker must be told to take it.
            std::vector<std::string> flags{"-Wl,--undefined=tempter_count_work"};
            flags.insert(flags.end(), parts.flags.begin(), parts.flags.end());
            return program_.variant(flags, parts.files);
          });
    } catch (const CompileError&) {
      forking_.reset();  // fresh processes are only slower
    }
  });
  if (!forking_) return nullptr;
  const std::lock_guard lock(mutex_);
  if (idle_.empty()) return std::make_unique<ForkServer>(*forking_, takes_argument);
  std::unique_ptr<ForkServer> server = std::move(idle_.back());
  idle_.pop_back();
  return server;
}

std::optional<RunResult> ForkedRuns::run(std::string_view input,
                                         const std::string& argument) const {
  if (!program_.language().instrumentable || input.size() > kLongestForkedInput ||
      argument.size() >= ForkServer::kArgumentBytes || calls_++ < calls_to_wait_) {
    return std::nullopt;
  }
  std::unique_ptr<ForkServer> server = take_server(!argument.empty());
  if (!server) return std::nullopt;
  std::copy_n(argument.c_str(), argument.size() + 1, server->switches().begin());
  const Stopwatch clock;
  const ForkServer::Ending ending =
      server->run(input, UINT64_MAX, [&] { return clock.seconds() > kSecondsForAForkedRun; });
  std::optional<RunResult> result;
  if (ending != ForkServer::Ending::Stopped && WIFEXITED(server->wait_status())) {
    result = RunResult{{Ending::Exited, WEXITSTATUS(server->wait_status())}, server->output(), ""};
  }
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(server));
  return result;
}

}  // namespace tempter
