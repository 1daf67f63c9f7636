#include "judge/run/fork_server/forked_runs.h"

#include <sys/wait.h>

#include <algorithm>

#include "base/errors.h"
#include "base/stopwatch.h"

namespace tempter {
namespace {

/// Past either of these, the start of a process is a small part of a run.
constexpr double kSecondsForAForkedRun = 0.2;
constexpr std::size_t kLongestForkedInput = 64 << 10;
/// By then a static build with the server linked in would have paid for itself.
constexpr std::int64_t kCallsBeforeLinking = 2000;

/// Null if it fails, as the preloaded server is only slower.
std::unique_ptr<Program> with_server_linked(const Program& program) {
  try {
    return build_forking([&](const ForkingParts& parts) {
      // The program calls nothing in the server's library, so the linker must be told to take it.
      std::vector<std::string> flags{"-Wl,--undefined=tempter_count_work"};
      flags.insert(flags.end(), parts.flags.begin(), parts.flags.end());
      return program.variant(flags, parts.files);
    });
  } catch (const CompileError&) {
    return nullptr;
  }
}

std::optional<RunResult> result_of(const ForkServer& server, ForkServer::Ending ending) {
  const fork_server::Reply& reply = server.reply();
  if (ending == ForkServer::Ending::Stopped || !WIFEXITED(reply.wait_status)) return std::nullopt;
  return RunResult{
      {.ending = ending == ForkServer::Ending::OutOfWork ? Ending::CpuLimit : Ending::Exited,
       .code = WEXITSTATUS(reply.wait_status),
       .cpu_seconds = reply.cpu_seconds,
       .busy_seconds = reply.cpu_seconds,
       .peak_bytes = reply.peak_bytes},
      server.output(),
      ""};
}

}  // namespace

std::unique_ptr<ForkServer> ForkedRuns::take_server(bool takes_argument) const {
  const bool is_worth_linking = ++calls_ > kCallsBeforeLinking;
  if (is_worth_linking) std::call_once(built_, [&] { linked_ = with_server_linked(program_); });
  const bool is_linked = is_worth_linking && linked_;
  const std::lock_guard lock(mutex_);
  if (is_linked) std::erase_if(idle_, [](const auto& server) { return server->is_preloaded(); });
  if (idle_.empty()) {
    return std::make_unique<ForkServer>(is_linked ? *linked_ : program_,
                                        ForkServer::Settings{takes_argument, !is_linked});
  }
  std::unique_ptr<ForkServer> server = std::move(idle_.back());
  idle_.pop_back();
  return server;
}

std::optional<RunResult> ForkedRuns::run(std::string_view input, const std::string& argument,
                                         double cpu_seconds) const {
  if (!program_.language().instrumentable || is_broken_ || input.size() > kLongestForkedInput ||
      argument.size() >= ForkServer::kArgumentBytes) {
    return std::nullopt;
  }
  std::unique_ptr<ForkServer> server = take_server(!argument.empty());
  std::copy_n(argument.c_str(), argument.size() + 1, server->switches().begin());
  server->limit_cpu_time(cpu_seconds);
  const Stopwatch clock;
  std::optional<RunResult> result;
  try {
    result = result_of(*server, server->run(input, UINT64_MAX, [&] {
      return clock.seconds() > kSecondsForAForkedRun;
    }));
  } catch (const HarnessError&) {
    is_broken_ = true;  // a fresh process shows whose fault that is
    return std::nullopt;
  }
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(server));
  return result;
}

}  // namespace tempter
