#include "base/sandbox/trouble.h"

#include <elf.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <thread>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/interrupt.h"
#include "base/scan.h"

namespace tempter {
namespace {

constexpr int kAttemptsUnderTrouble = 4;
/// Times the number of the attempt, for a shortage of processes or memory to pass.
constexpr std::chrono::milliseconds kPauseAfterTrouble{100};

/// A limit that Tempter was started under. No process that it starts can have more.
struct InheritedLimit {
  int resource;
  const char* what;
  const char* flag;
  std::uint64_t unit_bytes;
  const char* unit;
};

constexpr InheritedLimit kStackSize{RLIMIT_STACK, "the stack", "-s", 1024, " KB"};
constexpr InheritedLimit kAddressSpace{RLIMIT_AS, "address space", "-v", 1024, " KB"};
constexpr InheritedLimit kDataSize{RLIMIT_DATA, "memory", "-d", 1024, " KB"};
constexpr InheritedLimit kFileSize{RLIMIT_FSIZE, "the size of a file", "-f", 1024, " KB"};
constexpr InheritedLimit kOpenFiles{RLIMIT_NOFILE, "open files", "-n", 1, ""};

Trouble shortage_of(const InheritedLimit& limit, std::uint64_t wanted) {
  rlimit current{};
  if (getrlimit(limit.resource, &current) != 0 || current.rlim_max >= wanted) return std::nullopt;
  const std::string needed = wanted == kUnlimited
                                 ? "the limit removed"
                                 : with_commas(wanted / limit.unit_bytes) + limit.unit;
  return fmt::format("this system limits {} to {}{} (ulimit {}), and Tempter needs {}", limit.what,
                     with_commas(current.rlim_max / limit.unit_bytes), limit.unit, limit.flag,
                     needed);
}

Trouble shortage_of_memory(std::uint64_t wanted) {
  const Trouble trouble = shortage_of(kAddressSpace, wanted);
  return trouble ? trouble : shortage_of(kDataSize, wanted);
}

/// The first line of the run's output that has one of `marks`. Indented lines quote the source.
Trouble line_with_any(const RunResult& run, std::initializer_list<std::string_view> marks) {
  for (const std::string* text : {&run.errors, &run.output}) {
    for (const std::string_view line : split(*text, "\n")) {
      const auto is_in_line = [&](std::string_view mark) { return has_text(line, mark); };
      if (!line.starts_with(' ') && std::ranges::any_of(marks, is_in_line)) {
        return abbreviated(line, 200);
      }
    }
  }
  return std::nullopt;
}

/// A tool or a runtime says that it could not get going.
Trouble failed_start(const RunResult& run) {
  const Trouble said = line_with_any(
      run, {"Error occurred during initialization of", "insufficient memory for the Java Runtime",
            "error while loading shared libraries", "unable to create native thread",
            "can't start new thread", "Could not find or load main class",
            "ReserveShadowMemoryRange failed", "Shadow memory range interleaves"});
  if (!said) return std::nullopt;
  const Trouble shortage = shortage_of_memory(kUnlimited);
  return fmt::format("it cannot start: {}{}", *said, shortage ? "; " + *shortage : "");
}

/// The address space that an executable's code and global variables take.
std::uint64_t loaded_bytes(const fs::path& executable) {
  const std::string head = open_for_reading(executable).content(4096);
  Elf64_Ehdr header{};
  if (!head.starts_with(ELFMAG) || head.size() < sizeof header) return 0;
  std::memcpy(&header, head.data(), sizeof header);
  std::uint64_t bytes = 0;
  for (std::size_t index = 0; index < header.e_phnum; ++index) {
    Elf64_Phdr segment{};
    const std::size_t at = header.e_phoff + index * sizeof segment;
    if (at > head.size() - sizeof segment) break;
    std::memcpy(&segment, head.data() + at, sizeof segment);
    if (segment.p_type == PT_LOAD) bytes += segment.p_memsz;
  }
  return bytes;
}

/// No fault raises these, so some process sent them.
bool is_killed_by_request(const RunResult& run) {
  constexpr std::array kRequests{SIGKILL, SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2};
  return run.ending == Ending::Signalled && std::ranges::count(kRequests, run.code) > 0;
}

Trouble interference_in(const RunResult& run) {
  if (run.ending == Ending::Stopped) return "the run was stopped from outside";
  if (run.starved) return "the machine is so busy that the run got almost no time on a core";
  if (!is_killed_by_request(run)) return std::nullopt;
  return fmt::format("the run {} from outside{}", describe_ending(run),
                     run.code == SIGKILL ? ", as happens when the machine has no memory left" : "");
}

}  // namespace

RunResult run_without_trouble(const Attempt& attempt,
                              const std::function<Trouble(const RunResult&)>& trouble_in) {
  Trouble trouble;
  std::optional<RunResult> killed;
  for (int number = 0; number < kAttemptsUnderTrouble; ++number) {
    // The run after a kill is at once: most often it only shows that the program killed itself.
    if (!killed || number > 1) std::this_thread::sleep_for(number * kPauseAfterTrouble);
    throw_if_interrupted();
    try {
      RunResult run = attempt(killed ? killed->code : 0);
      if (killed && run.sent_watched_signal) return *killed;
      trouble = interference_in(run);
      if (!trouble) trouble = trouble_in(run);
      if (!trouble) return run;
      if (run.starved) break;  // it has waited long enough
      if (is_killed_by_request(run)) killed = std::move(run);
    } catch (const HarnessError& error) {
      trouble = error.what();
    }
  }
  throw HarnessError("{}", trouble.value_or(""));
}

Trouble trouble_in_tool(const RunResult& run, const ResourceLimits& limits) {
  if (run.succeeded()) return std::nullopt;
  // The kernel kills a compiler's child that has used up its time, and the source is to blame.
  if (run.cpu_seconds >= limits.cpu_seconds) return std::nullopt;
  if (run.ending == Ending::WallLimit) return std::nullopt;
  if (Trouble trouble = failed_start(run)) return trouble;
  if (const Trouble said = line_with_any(
          run,
          {"signal terminated program", "terminated with signal", "fatal error: cannot execute",
           "Resource temporarily unavailable", "Too many open files", "No space left on device",
           "Disk quota exceeded", "An exception has occurred in the compiler", "can't be executed",
           "Can't call the linker", "Can't call the assembler"})) {
    // A source can make the compiler overflow its stack, or write more than it may.
    if (has_text(*said, "Segmentation fault")) return std::nullopt;
    if (has_text(*said, "File size limit")) return shortage_of(kFileSize, limits.file_bytes);
    return "the compiler cannot do its work: " + *said;
  }
  if (run.ending == Ending::OutputLimit || line_with_any(run, {"File too large"})) {
    return shortage_of(kFileSize, limits.file_bytes);
  }
  if (line_with_any(run, {"memory exhausted", "out of memory", "Cannot allocate memory",
                          "MemoryError", "std::bad_alloc", "internal compiler error"})) {
    return shortage_of_memory(limits.address_space_bytes);
  }
  return std::nullopt;
}

Trouble trouble_in_program(const RunResult& run, const ResourceLimits& limits,
                           std::string_view out_of_memory_text) {
  if (run.succeeded()) return std::nullopt;
  if (run.ending == Ending::OutputLimit) {
    return run.output.size() < limits.output_bytes ? shortage_of(kFileSize, limits.file_bytes)
                                                   : std::nullopt;
  }
  if (Trouble trouble = failed_start(run)) return trouble;
  if (run.addresses_stayed_random &&
      has_text(run.errors, "AddressSanitizer:DEADLYSIGNAL\nAddressSanitizer:DEADLYSIGNAL")) {
    return "its sanitizer cannot start, as this system keeps addresses random; link it with "
           "-no-pie";
  }
  const bool may_have_overflowed = (run.ending == Ending::Signalled && run.code == SIGSEGV) ||
                                   has_text(run.errors, "AddressSanitizer: stack-overflow");
  if (const Trouble shortage = shortage_of(kStackSize, limits.stack_bytes);
      shortage && may_have_overflowed) {
    return "it crashed, perhaps for want of stack: " + *shortage;
  }
  if (!out_of_memory_text.empty() && has_text(run.errors, out_of_memory_text) &&
      !has_text(run.errors, "Java heap space")) {
    return shortage_of_memory(limits.address_space_bytes);
  }
  return std::nullopt;
}

Trouble trouble_in_loading(const RunResult& run, const ResourceLimits& limits,
                           const fs::path& executable) {
  if (run.ending != Ending::Signalled || run.code != SIGSEGV || !fs::exists(executable))
    return std::nullopt;
  // Room for the libraries and the stack, beside the program's own arrays.
  const std::uint64_t wanted = loaded_bytes(executable) + limits.stack_bytes + (64 << 20);
  if (wanted > limits.address_space_bytes) return std::nullopt;
  return shortage_of_memory(wanted);
}

Trouble trouble_for_sanitizer() { return shortage_of_memory(kUnlimited); }

void require_room(std::uint64_t memory_bytes) {
  // A run's output and a linked program must fit a file, and each run holds a dozen descriptors.
  constexpr std::uint64_t kLeastFileBytes = 4 << 20;
  constexpr std::uint64_t kLeastOpenFiles = 64;
  // The stack, the heap and the libraries. With less, a refused allocation could pass for a crash.
  const std::uint64_t least_address_space = 2 * memory_bytes + (256 << 20);
  for (const int resource : {RLIMIT_FSIZE, RLIMIT_NOFILE, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0) continue;
    // Each run closes all its descriptors, which an old kernel does one by one.
    const rlim_t enough = resource == RLIMIT_NOFILE ? 4096 : RLIM_INFINITY;
    limit.rlim_cur = std::max(limit.rlim_cur, std::min(limit.rlim_max, enough));
    setrlimit(resource, &limit);
  }
  for (const Trouble& trouble :
       {shortage_of(kFileSize, kLeastFileBytes), shortage_of(kOpenFiles, kLeastOpenFiles),
        shortage_of_memory(least_address_space)}) {
    if (trouble) throw HarnessError("{}", *trouble);
  }
}

}  // namespace tempter
