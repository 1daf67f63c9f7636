#include "base/process/launcher/supervisor.h"

#include <poll.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <ctime>
#include <optional>
#include <string>
#include <vector>

#include "base/process/launcher/waiting.h"

namespace tempter {
namespace {

constexpr int kTickMilliseconds = 10;
/// However crowded the machine, a run ends after this many times its wall limit.
constexpr double kWallLimitCeiling = 20;
/// Reading the state of each of a JVM's threads takes about 0.2 ms.
constexpr double kSecondsBetweenSamples = 0.03;
/// If the launcher itself was held up for so long, the machine was paused or swamped.
constexpr double kPauseSeconds = 1;

double seconds_on(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

double seconds_in(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) * 1e-6;
}

/// Both statm and schedstat have the number of interest second.
std::uint64_t second_number_of(pid_t pid, const char* file) {
  const auto numbers = numbers_in("/proc/" + std::to_string(pid) + "/" + file);
  return numbers.size() > 1 ? numbers[1] : 0;
}

bool output_exceeds(std::uint64_t limit) {
  struct stat status{};
  return limit != 0 && fstat(STDOUT_FILENO, &status) == 0 &&
         static_cast<std::uint64_t>(status.st_size) > limit;
}

class Watch {
 public:
  Watch(pid_t child, const LaunchRequest& request)
      : child_(child), limits_(request.limits), has_children_(request.profile == Profile::Compile) {
    clock_getcpuclockid(child, &cpu_clock_);
  }

  /// The kernel counts waiting for each thread apart, and forgets a thread that has ended. So the
  /// waiting of a whole process is sampled: time without CPU in which some thread wanted it.
  void sample_waiting() {
    const double now = elapsed();
    const double interval = now - sampled_at_;
    if (interval < kSecondsBetweenSamples || limits_.wall_seconds <= 0) return;
    const double cpu = seconds_on(cpu_clock_);
    const double without_cpu = interval - (cpu - cpu_at_sample_);
    if (without_cpu > 0 && (interval > kPauseSeconds || is_ready_to_run(child_, has_children_))) {
      sampled_waiting_ += without_cpu;
    }
    sampled_at_ = now;
    cpu_at_sample_ = cpu;
  }

  double busy_seconds() const {
    // The first thread's count is exact, and serves for a run too short to be sampled.
    const double queued = static_cast<double>(second_number_of(child_, "schedstat")) * 1e-9;
    return std::max(0.0, elapsed() - std::max(queued, sampled_waiting_));
  }

  std::optional<Ending> limit_passed() const {
    if (output_exceeds(limits_.output_bytes)) return Ending::OutputLimit;
    if (limits_.resident_bytes != 0 &&
        second_number_of(child_, "statm") * getpagesize() > limits_.resident_bytes) {
      return Ending::MemoryLimit;
    }
    if (limits_.cpu_seconds > 0 && seconds_on(cpu_clock_) > limits_.cpu_seconds) {
      return Ending::CpuLimit;
    }
    const double wall = limits_.wall_seconds;
    if (wall > 0 && elapsed() > wall &&
        (busy_seconds() > wall || elapsed() > kWallLimitCeiling * wall)) {
      return Ending::WallLimit;
    }
    return std::nullopt;
  }

  /// Leaves the child a zombie, so that its id cannot pass to another process before the kill.
  bool child_ended() const {
    siginfo_t info{};
    return waitid(P_PID, child_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
  }

 private:
  double elapsed() const { return seconds_on(CLOCK_MONOTONIC) - start_; }

  pid_t child_;
  ResourceLimits limits_;
  bool has_children_;
  double sampled_at_ = 0;
  double cpu_at_sample_ = 0;
  double sampled_waiting_ = 0;
  clockid_t cpu_clock_ = CLOCK_PROCESS_CPUTIME_ID;
  double start_ = seconds_on(CLOCK_MONOTONIC);
};

/// Answers forks for one tick, or until the runner or a signal calls. Gives what `poll` gives.
int wait_one_tick(std::array<pollfd, 3>& watched, ForkGate& gate) {
  const double end = seconds_on(CLOCK_MONOTONIC) + kTickMilliseconds * 1e-3;
  for (;;) {
    watched[2] = gate.requests();
    const int ready = poll(watched.data(), watched.size(), kTickMilliseconds);
    gate.answer(watched[2].revents);
    if (ready != 1 || watched[2].revents == 0 || seconds_on(CLOCK_MONOTONIC) > end) return ready;
  }
}

/// Nothing if the child ended by itself.
std::optional<Ending> wait_for_ending(Watch& watch, ForkGate& gate) {
  sigset_t blocked;
  sigprocmask(SIG_SETMASK, nullptr, &blocked);
  const int signals = signalfd(-1, &blocked, SFD_NONBLOCK);
  while (!watch.child_ended()) {
    std::array<pollfd, 3> watched{{{kControlDescriptor, POLLIN, 0}, {signals, POLLIN, 0}}};
    const int ready = wait_one_tick(watched, gate);
    signalfd_siginfo info{};
    const bool terminated = read(signals, &info, sizeof info) > 0 && info.ssi_signo == SIGTERM;
    if (watched[0].revents != 0 || terminated) return Ending::Stopped;
    if (ready > 0 && watch.child_ended()) break;
    watch.sample_waiting();
    if (const auto ending = watch.limit_passed()) return ending;
  }
  return std::nullopt;
}

/// Orphans fall to this process. Without the sandbox they may have left the child's group.
void kill_orphans() {
  while (waitpid(-1, nullptr, WNOHANG) >= 0) {
    const auto orphans = numbers_in("/proc/thread-self/children");
    for (const std::uint64_t orphan : orphans) kill(static_cast<pid_t>(orphan), SIGKILL);
    if (orphans.empty()) return;
    wait(nullptr);
  }
}

}  // namespace

LaunchResult supervise(pid_t child, const LaunchRequest& request, ForkGate& gate) {
  const ResourceLimits& limits = request.limits;
  Watch watch(child, request);
  const std::optional<Ending> forced = wait_for_ending(watch, gate);
  LaunchResult result;
  result.busy_seconds = watch.busy_seconds();
  result.starved = forced == Ending::WallLimit && result.busy_seconds < limits.wall_seconds;

  kill(-child, SIGKILL);
  kill(child, SIGKILL);
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  kill_orphans();

  result.cpu_seconds = seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime);
  result.peak_bytes = static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
  result.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
  // A tool's time is mostly its children's, and was sampled as waiting.
  if (request.profile == Profile::Compile)
    result.busy_seconds = std::max(result.busy_seconds, result.cpu_seconds);
  result.sent_watched_signal =
      request.watched_signal != 0 && WIFSIGNALED(status) && result.code == SIGSYS;
  result.ending = forced.value_or(WIFEXITED(status) ? Ending::Exited : Ending::Signalled);
  if (result.ending == Ending::Signalled && result.code == SIGXCPU)
    result.ending = Ending::CpuLimit;
  if (output_exceeds(limits.output_bytes) ||
      (result.ending == Ending::Signalled && result.code == SIGXFSZ)) {
    result.ending = Ending::OutputLimit;
  }
  return result;
}

}  // namespace tempter
