#include "judge/run/runner.h"

#include <cassert>
#include <csignal>

#include "base/errors.h"
#include "base/sandbox/trouble.h"
#include "base/scan.h"
#include "judge/run/fork_server/fork_worker.h"
#include "judge/run/runtime_worker.h"

namespace tempter {
namespace {

/// Past this, the start of a process is a small part of a run, unless the runtime warms up.
constexpr std::size_t kLongestWarmInput = 64 << 10;
/// By then a static build with the fork server linked in would have paid for itself.
constexpr std::int64_t kRunsBeforeLinking = 2000;
/// A lost run costs a new worker, so a program that loses more than this share does without.
constexpr std::int64_t kRunsForALostOne = 10;
constexpr std::int64_t kLostRunsForgiven = 2;
/// A worker that cannot stop a run is given no shorter limit.
constexpr double kLeastLimitWithoutStopping = 0.1;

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

std::unique_ptr<Worker> worker_for(const Program& program, ForkServer::Settings settings) {
  if (program.language().start_worker != nullptr) return std::make_unique<RuntimeWorker>(program);
  return std::make_unique<ForkWorker>(program, settings);
}

void take_output_from(const fs::path& folder, const JudgeOptions& options, std::size_t limit,
                      RunResult& run) {
  std::optional<std::string> written = file_left_in(folder, options.file_io + ".out", limit + 1);
  if (!written && options.may_ignore_files) return;
  run.output = std::move(written).value_or("");
  if (run.output.size() <= limit) return;
  run.output.pop_back();
  run.ending = Ending::OutputLimit;
}

}  // namespace

std::optional<std::string> file_left_in(const fs::path& folder, const fs::path& name,
                                        std::size_t limit) {
  std::error_code ignored;
  if (!fs::is_regular_file(folder / name, ignored) ||
      fs::canonical(folder / name, ignored) != fs::canonical(folder) / name)
    return std::nullopt;
  return open_for_reading(folder / name).content(limit);
}

RunResult Runner::fresh(const Request& request) const {
  // Twice the limit, as an overflowing stack or a full Java heap is itself a little above it.
  const auto is_far_over_memory = [&](const RunResult& run) {
    return !program_.is_sanitized() && run.peak_bytes > 2 * program_.memory_limit();
  };
  const std::string& file_io = program_.options().file_io;
  ResourceLimits limits;
  const auto attempt = [&](int watched_signal) {
    const ScratchFolder folder(program_.folder().parent_path());
    if (request.before) request.before(folder.path());
    if (!file_io.empty()) write_file(folder.path() / (file_io + ".in"), request.input);
    Command command =
        program_.command(folder.path(), request.cpu_seconds, request.expected_output_bytes);
    command.arguments.insert(command.arguments.end(), request.arguments.begin(),
                             request.arguments.end());
    command.environment.insert(command.environment.end(), request.environment.begin(),
                               request.environment.end());
    if (request.may_write_beside_itself) command.writable.push_back(program_.folder());
    command.input = request.input;
    command.watched_signal = watched_signal;
    limits = command.limits;
    RunResult result = run(command);
    if (!file_io.empty())
      take_output_from(folder.path(), program_.options(), limits.output_bytes, result);
    if (request.after) request.after(folder.path());
    // A machine with little memory kills it before the launcher does. It has earned MLE anyway.
    if (result.ending == Ending::Signalled && result.code == SIGKILL && is_far_over_memory(result))
      result.ending = Ending::MemoryLimit;
    return result;
  };
  RunResult result = run_without_trouble(attempt, [&](const RunResult& run) {
    if (is_far_over_memory(run)) return Trouble();
    if (Trouble trouble = trouble_in_loading(run, limits, program_.executable())) return trouble;
    return trouble_in_program(run, limits, program_.language().out_of_memory_text);
  });
  assert(result.ending != Ending::NotStarted && result.output.size() <= limits.output_bytes);
  if (const std::string& file = program_.recipe().file_name; !file.empty()) {
    replace_all(result.errors, (program_.folder() / file).string(), program_.name_in_errors());
    // A frame of Java's has the bare name.
    replace_all(result.errors, "(" + file + ":", "(" + program_.name_in_errors() + ":");
  }
  return result;
}

WorkReport Runner::Pool::run(const WorkOrder& order,
                             const std::function<std::unique_ptr<Worker>()>& make) {
  std::unique_ptr<Worker> worker;
  if (const std::lock_guard lock(mutex_); !idle_.empty()) {
    worker = std::move(idle_.back());
    idle_.pop_back();
  }
  if (!worker) worker = make();
  WorkReport report = worker->run(order);
  assert(report.marks.size() == order.marks);
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(worker));
  return report;
}

WorkReport Runner::counted(const WorkOrder& order) const {
  return workers_.run(order, [&] { return worker_for(program_, {}); });
}

WorkReport Runner::run_as_it_is(const WorkOrder& order) const {
  const bool takes_argument = !order.arguments.empty();
  if (++warm_runs_ > kRunsBeforeLinking && program_.language().instrumentable) {
    std::call_once(is_linked_, [&] { linked_ = with_server_linked(program_); });
    if (linked_)
      return linked_workers_.run(order, [&] { return worker_for(*linked_, {takes_argument}); });
  }
  return workers_.run(order, [&] { return worker_for(program_, {takes_argument, true}); });
}

std::optional<RunResult> Runner::warm(std::string_view input, double cpu_seconds,
                                      const std::vector<std::string>& arguments) const {
  const Language& language = program_.language();
  // The modules of a project would keep their state from run to run.
  const bool has_worker =
      language.instrumentable
          ? ForkWorker::can_pass(arguments)
          : language.start_worker != nullptr && (language.warms_up || !program_.is_project());
  const bool suits_it = language.warms_up
                            ? cpu_seconds == 0 || cpu_seconds >= kLeastLimitWithoutStopping
                            : input.size() <= kLongestWarmInput;
  if (!has_worker || !suits_it || !program_.options().file_io.empty() ||
      lost_runs_ >= kLostRunsForgiven + warm_runs_ / kRunsForALostOne)
    return std::nullopt;
  WorkReport report;
  try {
    report = run_as_it_is({.input = input, .cpu_seconds = cpu_seconds, .arguments = arguments});
  } catch (const HarnessError&) {
    lost_runs_ = INT32_MAX;  // a fresh process shows whose fault that is
  }
  if (report.ending == WorkReport::Ending::Lost) {
    lost_runs_ += language.instrumentable ? 0 : 1;  // a fork server outlives its runs
    return std::nullopt;
  }
  return RunResult{
      {.ending = report.ending == WorkReport::Ending::OutOfWork ? Ending::CpuLimit : Ending::Exited,
       .code = report.status,
       .cpu_seconds = report.cpu_seconds,
       .busy_seconds = report.cpu_seconds,
       .peak_bytes = report.peak_bytes},
      std::move(report.output),
      ""};
}

}  // namespace tempter
