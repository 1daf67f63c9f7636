#include "base/sandbox/toolchains.h"

#include <unistd.h>

#include <map>
#include <mutex>

#include "base/errors.h"
#include "base/sandbox/sandbox.h"
#include "base/scan.h"

namespace tempter {
namespace {

/// Not the whole folder, which may be the user's ~/.local or a conda environment with its secrets.
constexpr std::string_view kPartsOfAToolchain =
    "bin lib lib64 libexec lib_pypy lib-python pkg src go.env VERSION";

std::optional<fs::path> first_on_path(std::string_view name) {
  const char* search_path = std::getenv("PATH");
  for (const std::string_view folder :
       split(search_path != nullptr ? search_path : "/usr/bin:/bin", ":")) {
    fs::path tool = fs::path(folder) / name;
    if (tool.is_absolute() && access(tool.c_str(), X_OK) == 0) return tool;
  }
  return std::nullopt;
}

fs::path home_of(const fs::path& tool, const std::vector<std::string>& query) {
  // In an empty folder, where no file of a hand-in can choose the toolchain.
  const ScratchFolder empty;
  Command command{.arguments = query,
                  .folder = empty.path(),
                  .limits = {.wall_seconds = 30, .output_bytes = 1 << 16}};
  command.arguments.insert(command.arguments.begin(), tool.string());
  for (char** variable = environ; *variable != nullptr; ++variable)
    command.environment.emplace_back(*variable);
  const RunResult result = run(command);
  if (!result.succeeded())
    throw HarnessError("{} does not work: {}", tool.string(), trimmed(result.errors));
  return trimmed(result.output);
}

}  // namespace

std::string toolchain_tool(std::string_view name, const std::vector<std::string>& home_query,
                           std::string_view package) {
  static std::mutex mutex;
  static std::map<std::string, std::string, std::less<>> known;
  const std::lock_guard lock(mutex);
  if (const auto found = known.find(name); found != known.end()) return found->second;
  const std::optional<fs::path> proxy = first_on_path(name);
  if (!proxy) return installed_tool(name, package);
  const fs::path home = home_of(*proxy, home_query);
  for (const std::string_view part : split(kPartsOfAToolchain, " ")) {
    // The system's own are readable already, and /usr/src is the user's.
    if (home != "/usr" && home != "/usr/local" && fs::exists(home / part))
      allow_reading(fs::canonical(home / part), true);
  }
  const fs::path own = home / "bin" / name;
  return known[std::string(name)] = fs::canonical(fs::exists(own) ? own : *proxy).string();
}

}  // namespace tempter
