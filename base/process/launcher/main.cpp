// tempter-launch: starts one program under limits, and reports how it ended. See launch_protocol.h.
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <string_view>
#include <system_error>

#include "base/process/launcher/confinement.h"
#include "base/process/launcher/supervisor.h"

namespace tempter {

void require(bool succeeded, const std::string& what) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), what);
}

namespace {

struct Launch {
  LaunchRequest request;
  std::vector<const char*> readable;
  std::vector<const char*> writable;
  std::vector<char*> environment;
  char** command = nullptr;
};

void cap(int resource, rlim_t value) {
  rlimit current{};
  getrlimit(resource, &current);
  const rlim_t allowed = std::min(value, current.rlim_max);
  const rlimit limit{allowed, allowed};
  require(setrlimit(resource, &limit) == 0, "cannot set a resource limit");
}

/// Programs ask for an endless stack by habit, and Python raises an error if they are refused. The
/// hard limit can stay, as the cap on resident memory still binds.
void offer_stack(rlim_t bytes) {
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  limit.rlim_cur = std::min(bytes, limit.rlim_max);
  require(setrlimit(RLIMIT_STACK, &limit) == 0, "cannot set the stack limit");
  if (limit.rlim_max != RLIM_INFINITY) ignore_stack_requests();
}

void apply_limits(const ResourceLimits& limits) {
  cap(RLIMIT_CORE, 0);
  // The supervisor enforces CPU time exactly. This binds the processes that the child starts.
  if (limits.cpu_seconds > 0) cap(RLIMIT_CPU, static_cast<rlim_t>(limits.cpu_seconds) + 5);
  if (limits.address_space_bytes != 0) cap(RLIMIT_AS, limits.address_space_bytes);
  if (limits.stack_bytes != 0) offer_stack(limits.stack_bytes);
  if (limits.file_bytes != 0) cap(RLIMIT_FSIZE, limits.file_bytes);
}

void reset_signals() {
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

void become_program(Launch& launch, pid_t launcher, const ForkGate& gate, LaunchResult& report) {
  require(prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == launcher, "the launcher is gone");
  setsid();
  reset_signals();
  close(kControlDescriptor);
  report.addresses_stayed_random =
      launch.request.fixed_addresses && personality(ADDR_NO_RANDOMIZE) < 0;
  const Profile profile = launch.request.profile;
  if (profile != Profile::Unconfined) {
    if (profile == Profile::Inspect || profile == Profile::Compile) {
      launch.readable.push_back("/proc/self");
    }
    restrict_files(launch.readable, launch.writable);
  }
  if (launch.request.watched_signal != 0) watch_for_signal(launch.request.watched_signal);
  apply_limits(launch.request.limits);
  gate.submit_to();
  if (profile != Profile::Unconfined) restrict_system_calls(profile, launch.command[0]);
  execve(launch.command[0], launch.command, launch.environment.data());
  require(false, std::string("cannot start ") + launch.command[0]);
}

LaunchResult start_and_supervise(Launch& launch) {
  // The child can report through this page until execve takes it away.
  void* page = mmap(nullptr, sizeof(LaunchResult), PROT_READ | PROT_WRITE,
                    MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  require(page != MAP_FAILED, "cannot map a page");
  auto* const failure = new (page) LaunchResult;

  sigset_t watched;
  sigemptyset(&watched);
  sigaddset(&watched, SIGCHLD);
  sigaddset(&watched, SIGTERM);
  std::signal(SIGCHLD, SIG_DFL);
  sigprocmask(SIG_SETMASK, &watched, nullptr);
  prctl(PR_SET_CHILD_SUBREAPER, 1);

  ForkGate gate(launch.request.profile == Profile::ForkServer);
  const pid_t launcher = getpid();
  const pid_t child = fork();
  require(child >= 0, "cannot fork");
  if (child == 0) {
    try {
      become_program(launch, launcher, gate, *failure);
    } catch (const std::exception& error) {
      std::snprintf(failure->start_error.data(), failure->start_error.size(), "%s", error.what());
    }
    _exit(127);
  }
  // A pipe must close when the child dies, or its other end would wait for ever.
  for (int index = 0; index < launch.request.shared_descriptors; ++index) {
    close(kFirstSharedDescriptor + index);
  }
  gate.take_charge_of(child);
  LaunchResult result = supervise(child, launch.request, gate);
  result.addresses_stayed_random = failure->addresses_stayed_random;
  return failure->start_error[0] != '\0' ? *failure : result;
}

Launch read_launch(char** words) {
  Launch launch;
  require(
      recv(kControlDescriptor, &launch.request, sizeof launch.request, 0) == sizeof launch.request,
      "this is a helper of tempter, and is not run by itself");
  for (; std::string_view(words[0]) != "--"; words += 2) {
    if (words[0][0] == 'r') launch.readable.push_back(words[1]);
    if (words[0][0] == 'w') launch.writable.push_back(words[1]);
    if (words[0][0] == 'e') launch.environment.push_back(words[1]);
  }
  launch.environment.push_back(nullptr);
  launch.command = words + 1;
  return launch;
}

}  // namespace
}  // namespace tempter

int main(int /*argc*/, char** argv) {
  try {
    tempter::Launch launch = tempter::read_launch(argv + 1);
    const tempter::LaunchResult result = tempter::start_and_supervise(launch);
    send(tempter::kControlDescriptor, &result, sizeof result, MSG_NOSIGNAL);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "tempter-launch: %s\n", error.what());
    return 1;
  }
}
