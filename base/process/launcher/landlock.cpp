#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

#include "base/process/launcher/confinement.h"

namespace tempter {
namespace {

// Debian 12's headers stop at ABI 2, so later additions are spelled out.
constexpr std::uint64_t kAllOfAbi1 = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1;
constexpr std::uint64_t kRefer = 1U << 13;     // ABI 2
constexpr std::uint64_t kTruncate = 1U << 14;  // ABI 3
constexpr std::uint64_t kAllTcp = 3;           // ABI 4
constexpr std::uint64_t kAllScopes = 3;        // ABI 6: abstract sockets and signals

struct RulesetAttributes {
  std::uint64_t files;
  std::uint64_t network;
  std::uint64_t scopes;
};

constexpr std::uint64_t kRead =
    LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR | LANDLOCK_ACCESS_FS_EXECUTE;
constexpr std::uint64_t kWrite = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR |
                                 LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                                 LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_DIR |
                                 LANDLOCK_ACCESS_FS_MAKE_REG | kRefer | kTruncate;
constexpr std::uint64_t kRightsOfAFile = LANDLOCK_ACCESS_FS_READ_FILE |
                                         LANDLOCK_ACCESS_FS_WRITE_FILE |
                                         LANDLOCK_ACCESS_FS_EXECUTE | kTruncate;

void allow_path(long ruleset, const char* path, std::uint64_t rights) {
  const int opened = open(path, O_PATH | O_CLOEXEC);
  if (opened < 0) {
    require(errno != EMFILE && errno != ENFILE && errno != ENOMEM,
            std::string("cannot open ") + path);
    return;
  }
  struct stat status{};
  require(fstat(opened, &status) == 0, path);
  const landlock_path_beneath_attr rule{S_ISDIR(status.st_mode) ? rights : rights & kRightsOfAFile,
                                        opened};
  require(syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0,
          std::string("Landlock refuses a rule for ") + path);
  close(opened);
}

}  // namespace

void restrict_files(const std::vector<const char*>& readable,
                    const std::vector<const char*>& writable) {
  const long abi =
      syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  require(abi >= 1, "Landlock is not available");
  const RulesetAttributes handled{kAllOfAbi1 | (abi >= 2 ? kRefer : 0) | (abi >= 3 ? kTruncate : 0),
                                  abi >= 4 ? kAllTcp : 0, abi >= 6 ? kAllScopes : 0};
  const long ruleset = syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
  require(ruleset >= 0, "Landlock refuses a ruleset");
  for (const char* path : readable) allow_path(ruleset, path, kRead);
  for (const char* path : writable) allow_path(ruleset, path, kWrite & handled.files);
  require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
              syscall(SYS_landlock_restrict_self, ruleset, 0) == 0,
          "Landlock cannot be enforced");
  close(static_cast<int>(ruleset));
}

}  // namespace tempter
