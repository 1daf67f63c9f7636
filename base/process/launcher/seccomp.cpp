// An allowlist. Any other call fails with EPERM and kills nobody, so that system("pause") is
// harmless. Left out on purpose: sockets, signals to others, ptrace, changes to a file's mode,
// owner, times or attributes, truncation by name, io_uring, and leaving the process group.
#include <fcntl.h>
#include <linux/capability.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <initializer_list>

#include "base/process/launcher/confinement.h"

namespace tempter {
namespace {

// clang-format off
constexpr std::array kHarmlessCalls{
    // Descriptors that the program already has
    "read", "readv", "pread64", "preadv", "write", "writev", "pwrite64", "pwritev", "lseek",
    "close", "close_range", "dup", "dup2", "dup3", "pipe", "pipe2", "ftruncate", "fsync",
    "fdatasync", "fadvise64", "poll", "ppoll", "select", "pselect6", "epoll_create1", "epoll_ctl",
    "epoll_wait", "epoll_pwait", "eventfd2", "sendfile",
    // Paths, which Landlock guards
    "stat", "lstat", "fstat", "newfstatat", "statx", "statfs", "fstatfs", "access", "faccessat",
    "faccessat2", "readlink", "readlinkat", "getdents64", "getcwd", "chdir", "fchdir", "umask",
    "creat", "mkdir", "mkdirat", "rmdir", "unlink", "unlinkat", "rename", "renameat", "renameat2",
    // Memory
    "brk", "mmap", "munmap", "mremap", "mprotect", "madvise", "msync", "mincore", "membarrier",
    // Threads and the program's own signals
    "futex", "set_robust_list", "set_tid_address", "rseq", "arch_prctl", "sched_yield",
    "sched_getaffinity", "sched_getparam", "sched_getscheduler", "getcpu", "rt_sigaction",
    "rt_sigprocmask", "rt_sigreturn", "rt_sigsuspend", "rt_sigtimedwait", "sigaltstack",
    "restart_syscall", "exit", "exit_group", "wait4", "waitid",
    // Time and facts
    "clock_gettime", "clock_getres", "clock_nanosleep", "nanosleep", "gettimeofday", "time",
    "times", "alarm", "pause", "setitimer", "getitimer", "getrusage", "getrlimit", "getrandom",
    "uname", "sysinfo", "getpid", "gettid", "getppid", "getpgrp", "getuid", "geteuid", "getgid",
    "getegid", "getgroups"};
// clang-format on

constexpr std::uint32_t kBinaryTree = 2;

class Filter {
 public:
  explicit Filter(std::uint32_t otherwise) : context_(seccomp_init(otherwise)) {
    require(context_ != nullptr, "libseccomp does not start");
    // The kernel runs a new filter on every call's number, which takes long unless it is a tree.
    seccomp_attr_set(context_, SCMP_FLTATR_CTL_OPTIMIZE, kBinaryTree);
  }

  void allow(const char* name, std::initializer_list<scmp_arg_cmp> conditions = {}) {
    add(SCMP_ACT_ALLOW, name, conditions);
  }

  void add(std::uint32_t action, const char* name, std::initializer_list<scmp_arg_cmp> conditions) {
    const int number = seccomp_syscall_resolve_name(name);
    if (number < 0) return;  // this architecture has no such call
    errno =
        -seccomp_rule_add_array(context_, action, number, conditions.size(), conditions.begin());
    require(errno == 0, std::string("seccomp refuses a rule for ") + name);
  }

  bool load() {
    errno = -seccomp_load(context_);
    return errno == 0;
  }

  int listener() const { return seccomp_notify_fd(context_); }

 private:
  scmp_filter_ctx context_;
};

scmp_arg_cmp masked(unsigned argument, std::uint64_t mask, std::uint64_t value) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

scmp_arg_cmp int_equals(unsigned argument, std::uint32_t value) {
  return masked(argument, 0xFFFFFFFF, value);
}

/// Before ABI 3, Landlock lets O_TRUNC empty a file that is opened only for reading.
void allow_opening(Filter& filter, const char* name, unsigned flags_argument) {
  filter.allow(name, {masked(flags_argument, O_TRUNC, 0)});
  filter.allow(name, {masked(flags_argument, O_ACCMODE, O_WRONLY)});
  filter.allow(name, {masked(flags_argument, O_ACCMODE, O_RDWR)});
}

void allow_starting(Filter& filter, Profile profile, const char* program) {
  // A filter cannot see clone3's flags. ENOSYS makes the C library fall back to clone.
  filter.add(SCMP_ACT_ERRNO(ENOSYS), "clone3", {});
  if (profile == Profile::Compile || profile == Profile::ForkServer) {
    filter.allow("clone", {masked(0, CLONE_NEWUSER | CLONE_PARENT, 0)});
    filter.allow("fork");
    filter.allow("vfork");
  } else {
    filter.allow("clone", {masked(0, CLONE_THREAD, CLONE_THREAD)});
  }
  if (profile == Profile::Compile) {
    filter.allow("execve");
  } else {
    filter.allow("execve",
                 {masked(0, ~std::uint64_t{0}, reinterpret_cast<std::uintptr_t>(program))});
  }
  if (profile == Profile::ForkServer) filter.allow("prctl", {int_equals(0, PR_SET_SECCOMP)});
}

void drop_capabilities() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> none{};
  require(syscall(SYS_capset, &header, none.data()) == 0, "cannot give up capabilities");
}

}  // namespace

void restrict_system_calls(Profile profile, const char* program) {
  drop_capabilities();
  Filter filter(SCMP_ACT_ERRNO(EPERM));
  for (const char* name : kHarmlessCalls) filter.allow(name);
  allow_opening(filter, "open", 1);
  allow_opening(filter, "openat", 2);
  allow_starting(filter, profile, program);
  for (const char* name : {"kill", "tgkill"}) filter.allow(name, {int_equals(0, getpid())});
  // The JVM needs a pair. With no bind, connect or sendto, it reaches only its own other end.
  filter.allow("socketpair", {int_equals(0, AF_UNIX), masked(1, 0xF, SOCK_STREAM)});
  // Through such a pair rustc hears whether its linker has started.
  if (profile == Profile::Compile) {
    filter.allow("socketpair", {int_equals(0, AF_UNIX), masked(1, 0xF, SOCK_SEQPACKET)});
    filter.allow("recvfrom");
  }
  filter.allow("prlimit64", {int_equals(0, 0)});
  // Not F_SETOWN or F_SETLEASE, through which a descriptor signals another process.
  for (const int command : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL}) {
    filter.allow("fcntl", {int_equals(1, command)});
  }
  for (const int request : {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX}) {
    filter.allow("ioctl", {int_equals(1, request)});
  }
  for (const int option : {PR_SET_NAME, PR_GET_NAME}) {
    filter.allow("prctl", {int_equals(0, option)});
  }
  require(filter.load(), "seccomp is not available");
}

int listen_for_forks() {
  constexpr unsigned kLevelWithListeners = 6;
  if (seccomp_api_get() < kLevelWithListeners) return -1;
  Filter filter(SCMP_ACT_ALLOW);
  filter.add(SCMP_ACT_NOTIFY, "clone", {masked(0, CLONE_THREAD, 0)});
  for (const char* name : {"fork", "vfork", "kill", "tgkill"})
    filter.add(SCMP_ACT_ERRNO(EPERM), name, {});
  return filter.load() ? filter.listener() : -1;
}

void watch_for_signal(int signal) {
  Filter filter(SCMP_ACT_ALLOW);
  for (const char* name : {"kill", "tkill"}) {
    filter.add(SCMP_ACT_KILL_PROCESS, name, {int_equals(1, signal)});
  }
  filter.add(SCMP_ACT_KILL_PROCESS, "tgkill", {int_equals(2, signal)});
  filter.load();
}

void ignore_stack_requests() {
  Filter filter(SCMP_ACT_ALLOW);
  // Only a call that sets the limit and does not ask for the old one.
  filter.add(SCMP_ACT_ERRNO(0), "prlimit64",
             {int_equals(1, RLIMIT_STACK), masked(3, ~std::uint64_t{0}, 0)});
  filter.load();
}

}  // namespace tempter
