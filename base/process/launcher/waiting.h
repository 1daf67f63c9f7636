#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <vector>

namespace tempter {

/// The numbers that a file of /proc begins with.
std::vector<std::uint64_t> numbers_in(const std::string& path);

/// Whether any thread of `process` wants a core or waits for a disk, as opposed to sleeping. With
/// `children_too`, the processes that it started count as well.
bool is_ready_to_run(pid_t process, bool children_too);

}  // namespace tempter
