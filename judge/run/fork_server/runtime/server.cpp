// Linked into a submission, or preloaded into the very program that is judged. It stops the program
// ahead of its constructors and forks it once for each input, so `exit`, globals and iostream
// settings behave as in a fresh process.
//
// Only system calls are used: a submission may well define a global named `read` or `write`.
#include <dlfcn.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/sched.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <iterator>

#include "judge/run/fork_server/protocol.h"

extern "C" {
unsigned char* tempter_switches = nullptr;
}

namespace tempter::fork_server {
namespace {

Trace* trace = nullptr;
std::uint32_t equalities_in_block = 0;

void quit(int status) { syscall(SYS_exit_group, status); }

/// Stands in for the launcher's gate on forks. It adds to the launcher's filter, which has already
/// checked the architecture.
bool give_up_forking() {
  constexpr sock_filter kDeny = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM);
  constexpr sock_filter kAllow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  const auto if_call_is = [](unsigned number) -> sock_filter {
    return BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 1);
  };
  // clang-format off
  sock_filter rules[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
#ifdef SYS_fork
      if_call_is(SYS_fork), kDeny,
      if_call_is(SYS_vfork), kDeny,
#endif
      // The launcher's filter allows signals to "itself", which is now the server.
      if_call_is(SYS_kill), kDeny,
      if_call_is(SYS_tgkill), kDeny,
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clone, 1, 0), kAllow,
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args)),
      BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, CLONE_THREAD, 1, 0), kDeny,
      kAllow};
  // clang-format on
  const sock_fprog filter{std::size(rules), rules};
  syscall(SYS_prctl, PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);  // already set, unless --no-sandbox
  return syscall(SYS_prctl, PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter, 0, 0) == 0;
}

/// The kernel's own timers of CPU time fire only on a tick, which is longer than such a run. So
/// this sets an alarm for the earliest moment at which the time could be used up.
void watch_cpu_time(int /*signal*/) {
  constexpr std::int64_t kMillion = 1'000'000;
  constexpr std::int64_t kShortestAlarm = 100;
  timespec used{};
  syscall(SYS_clock_gettime, CLOCK_PROCESS_CPUTIME_ID, &used);
  const std::int64_t left = trace->cpu_microseconds - used.tv_sec * kMillion - used.tv_nsec / 1000;
  if (left <= 0) {
    trace->ran_out_of_time = true;
    quit(EXIT_SUCCESS);
  }
  const std::int64_t wait = std::max(left, kShortestAlarm);
  const itimerval alarm{{}, {wait / kMillion, wait % kMillion}};
  syscall(SYS_setitimer, ITIMER_REAL, &alarm, nullptr);
}

void become_one_run(bool lacks_gate) {
  syscall(SYS_close, kSocket);
  if (lacks_gate && !give_up_forking()) quit(EXIT_FAILURE);
  if (trace->cpu_microseconds == 0) return;
  struct sigaction action{};
  action.sa_handler = watch_cpu_time;
  action.sa_flags = SA_RESTART;
  sigaction(SIGALRM, &action, nullptr);
  watch_cpu_time(SIGALRM);
}

double seconds_in(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) * 1e-6;
}

/// The offset is passed on the stack, where an int would leave half of it undefined.
void* shared_memory(int descriptor, std::size_t bytes) {
  const long address =
      syscall(SYS_mmap, nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, off_t{0});
  if (address == -1) quit(EXIT_FAILURE);
  syscall(SYS_close, descriptor);
  return reinterpret_cast<void*>(address);  // NOLINT(performance-no-int-to-ptr)
}

/// Returns only in a child.
void serve(int argc, char** argv, char** /*environment*/) {
  trace = static_cast<Trace*>(shared_memory(kTrace, sizeof(Trace)));
  tempter_switches = static_cast<unsigned char*>(shared_memory(kSwitches, sizeof(Switches)));
  syscall(SYS_dup3, kInput, STDIN_FILENO, 0);
  syscall(SYS_dup3, kOutput, STDOUT_FILENO, 0);
  syscall(SYS_dup3, syscall(SYS_openat, AT_FDCWD, "/dev/null", O_WRONLY), STDERR_FILENO, 0);
  // The launcher's filter refuses this call. Without the sandbox, a run is not restricted either.
  const bool is_contained = syscall(SYS_prctl, PR_GET_SECCOMP, 0, 0, 0, 0) < 0;
  const bool lacks_gate = is_contained && syscall(SYS_kill, syscall(SYS_getpid), 0) == 0;

  for (char request = 0; syscall(SYS_read, kSocket, &request, 1) == 1;) {
    const pid_t child = _Fork();
    if (child == 0) {
      become_one_run(lacks_gate);
      // The server's own argument only holds room for that of each run.
      for (std::size_t at = 0; argc > 1 && argv[1][at] != 0; ++at) {
        argv[1][at] = static_cast<char>(tempter_switches[at]);
      }
      return;
    }
    Reply reply{};
    rusage usage{};
    if (child < 0 || syscall(SYS_wait4, child, &reply.wait_status, 0, &usage) != child) break;
    reply.cpu_seconds = seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime);
    reply.peak_bytes = static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
    syscall(SYS_write, kSocket, &reply, sizeof reply);
  }
  quit(EXIT_SUCCESS);
}

#ifndef TEMPTER_PRELOADED
__attribute__((section(".preinit_array"), used)) void (*const kServeFirst)(int, char**,
                                                                           char**) = serve;
#endif

/// Two call sites are at least four bytes apart.
std::size_t slot_of(const void* site, std::size_t slots) {
  return (reinterpret_cast<std::uintptr_t>(site) >> 2) % slots;
}

void note_comparison(const void* site, std::int64_t left, std::int64_t right, bool is_constant) {
  Comparison& comparison = trace->comparisons[slot_of(site, kComparisonSlots)];
  const std::uint64_t wide_gap = left < right ? static_cast<std::uint64_t>(right) - left
                                              : static_cast<std::uint64_t>(left) - right;
  const std::uint32_t gap = wide_gap > UINT32_MAX ? UINT32_MAX : wide_gap;
  if (comparison.times++ == 0 || gap < comparison.least_gap) comparison.least_gap = gap;
  if (gap == 0) ++equalities_in_block;
  comparison.equalities = std::max(comparison.equalities, equalities_in_block);
  if (is_constant) comparison.constant = left;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {

#ifdef TEMPTER_PRELOADED
/// The libraries are ready by now, and the program's own constructors are still to come.
int __libc_start_main(void* entry, int argc, char** argv, void* init, void* fini, void* loader_fini,
                      void* stack_end) {
  const auto start =
      reinterpret_cast<decltype(&__libc_start_main)>(dlsym(RTLD_NEXT, "__libc_start_main"));
  serve(argc, argv, nullptr);
  return start(entry, argc, argv, init, fini, loader_fini, stack_end);
}
#endif

// The calls that gcc inserts.

void tempter_count_work() {
  if (++trace->work > trace->work_limit) quit(EXIT_SUCCESS);
}

void __sanitizer_cov_trace_pc() {
  trace->blocks[slot_of(__builtin_return_address(0), kBlockSlots)] = 1;
  equalities_in_block = 0;
  tempter_count_work();
}

#define TEMPTER_TRACE_COMPARISONS(bytes, Integer)                            \
  void __sanitizer_cov_trace_cmp##bytes(Integer left, Integer right) {       \
    note_comparison(__builtin_return_address(0), left, right, false);        \
  }                                                                          \
  void __sanitizer_cov_trace_const_cmp##bytes(Integer left, Integer right) { \
    note_comparison(__builtin_return_address(0), left, right, true);         \
  }
TEMPTER_TRACE_COMPARISONS(1, std::int8_t)
TEMPTER_TRACE_COMPARISONS(2, std::int16_t)
TEMPTER_TRACE_COMPARISONS(4, std::int32_t)
TEMPTER_TRACE_COMPARISONS(8, std::int64_t)

// Each arm of these is a block of its own, which is guide enough.
void __sanitizer_cov_trace_cmpf(float /*left*/, float /*right*/) {}
void __sanitizer_cov_trace_cmpd(double /*left*/, double /*right*/) {}
void __sanitizer_cov_trace_switch(std::uint64_t /*value*/, void* /*cases*/) {}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

}  // namespace tempter::fork_server
