#include "base/sandbox/sandbox.h"

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <map>
#include <mutex>

#include "base/errors.h"
#include "base/sandbox/tool_cache.h"
#include "base/sandbox/trouble.h"
#include "base/scan.h"

namespace tempter {
namespace {

// Not all of /usr: people keep their own work in /usr/src and /usr/local/src.
constexpr std::array kSystemFolders{
    "/usr/bin",       "/usr/lib",       "/usr/lib64",         "/usr/libexec", "/usr/include",
    "/usr/local/bin", "/usr/local/lib", "/usr/local/libexec", "/bin",         "/usr/local/include",
    "/lib",           "/lib64",         "/usr/share/java"};
constexpr std::array kSystemFiles{"/etc/ld.so.cache", "/etc/localtime", "/etc/fpc.cfg",
                                  "/dev/urandom",     "/dev/random",    "/proc/cpuinfo",
                                  "/proc/meminfo",    "/proc/stat",     "/sys/devices/system/cpu"};

std::vector<fs::path> list_readable_paths() {
  std::vector<fs::path> paths(kSystemFolders.begin(), kSystemFolders.end());
  paths.insert(paths.end(), kSystemFiles.begin(), kSystemFiles.end());
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator("/etc", ignored)) {
    if (entry.path().filename().string().starts_with("java-")) paths.push_back(entry.path());
  }
  return paths;
}

struct AllowedFolders {
  std::mutex mutex;
  /// Whether programs may read it too.
  std::map<fs::path, bool> all;
};

AllowedFolders& allowed_folders() {
  static AllowedFolders folders;
  return folders;
}

}  // namespace

void allow_reading(const fs::path& folder, bool by_programs) {
  const std::lock_guard lock(allowed_folders().mutex);
  allowed_folders().all[folder] |= by_programs;
}

std::optional<fs::path> find_tool(std::string_view name) {
  const char* search_path = std::getenv("PATH");
  for (const std::string_view folder : split(search_path ? search_path : "/usr/bin:/bin", ":")) {
    std::error_code error;
    fs::path tool = fs::canonical(fs::path(folder) / name, error);
    const auto holds_it = [&](const std::string& system) {
      return tool.string().starts_with(system + "/");
    };
    if (!error && tool.filename() != "ccache" && access(tool.c_str(), X_OK) == 0 &&
        std::ranges::any_of(kSystemFolders, holds_it)) {
      return tool;
    }
  }
  return std::nullopt;
}

std::string installed_tool(std::string_view name, std::string_view package) {
  if (const std::optional<fs::path> found = find_tool(name)) return found->string();
  throw HarnessError("{} is not installed{}", name,
                     package.empty() ? "" : fmt::format("; install the package {}", package));
}

bool has_plain_name(const fs::path& path) {
  return std::ranges::all_of(path.string(), [](unsigned char letter) {
    return std::isalnum(letter) != 0 || has_text("/._-", std::string(1, static_cast<char>(letter)));
  });
}

fs::path plain_temporary_root() {
  fs::path chosen = temporary_root();
  for (const fs::path& root :
       {chosen, fs::path("/tmp"), fs::path("/var/tmp"), fs::path("/dev/shm")}) {
    std::error_code error;
    const std::string real = fs::canonical(root, error).string();
    if (error && root == chosen) return chosen;  // the attempt to use it says what is wrong
    if (!error && has_plain_name(real) && (root == chosen || access(real.c_str(), W_OK) == 0))
      return real;
  }
  throw HarnessError(
      "this language's tools cannot work in {}; set TMPDIR to a folder whose path has only English "
      "letters and digits",
      chosen.string());
}

Command contained_command(std::vector<std::string> arguments, const fs::path& folder,
                          Profile profile, bool sandbox) {
  static const std::vector<fs::path> readable = list_readable_paths();
  // The JVM takes the encoding of file names, and so of class names, from the locale. gcc must
  // keep the plain quotation marks that its messages are searched for.
  const bool is_java = fs::path(arguments.at(0)).filename().string().starts_with("java");
  Command command;
  command.arguments = std::move(arguments);
  command.folder = folder;
  command.environment = {"PATH=/usr/bin:/bin", is_java ? "LC_ALL=C.UTF-8" : "LC_ALL=C",
                         "HOME=" + folder.string(), "TMPDIR=" + folder.string()};
  // Or each thread reserves 64 MB of address space, which may be limited.
  command.environment.emplace_back("MALLOC_ARENA_MAX=2");
  command.profile = sandbox ? profile : Profile::Unconfined;
  command.readable = readable;
  if (profile == Profile::Compile) command.readable.push_back(tool_cache_root());
  command.writable = {folder, "/dev/null"};
  const std::lock_guard lock(allowed_folders().mutex);
  for (const auto& [allowed, by_programs] : allowed_folders().all) {
    if (by_programs || profile == Profile::Compile) command.readable.push_back(allowed);
  }
  return command;
}

RunResult run_tool(std::vector<std::string> arguments, const fs::path& folder, bool sandbox,
                   const std::vector<std::string>& environment) {
  Command command = contained_command(std::move(arguments), folder, Profile::Compile, sandbox);
  command.environment.insert(command.environment.end(), environment.begin(), environment.end());
  command.readable.emplace_back(command.arguments[0]);  // it may be one of Tempter's helpers
  command.limits = {.cpu_seconds = 30,
                    .wall_seconds = 60,
                    .address_space_bytes = std::uint64_t{4} << 30,
                    .output_bytes = 16 << 20,
                    .file_bytes = 256 << 20};
  // No signal is watched for: gcc answers one from outside by sending it to itself.
  return run_without_trouble(
      [&](int /*watched_signal*/) { return run(command); },
      [&](const RunResult& result) { return trouble_in_tool(result, command.limits); });
}

void require_sandbox(bool sandbox, int memory_limit_mb) {
  require_room(static_cast<std::uint64_t>(memory_limit_mb) << 20);
  if (!sandbox) return;
  const ScratchFolder scratch;
  const auto run_a_program = [&](bool contained) {
    run_without_trouble(
        [&](int /*watched_signal*/) {
          return run(contained_command({"/bin/true"}, scratch.path(), Profile::Run, contained));
        },
        [](const RunResult& /*result*/) { return Trouble(); });
  };
  try {
    run_a_program(true);
  } catch (const HarnessError& error) {
    run_a_program(false);  // the sandbox is not to blame if this fails too
    throw HarnessError(
        "this system cannot contain a submission: {}. Use Linux 5.13 or later with Landlock, or "
        "add --no-sandbox to run the program with all of your rights",
        error.what());
  }
}

}  // namespace tempter
