// What a submission and its compiler may see and use. docs/containment.md has the threat model.
#pragma once

#include <optional>
#include <string_view>

#include "base/process/process.h"

namespace tempter {

/// The first `name` on PATH that lies in the system's folders, the only ones a sandbox can read.
std::optional<fs::path> find_tool(std::string_view name);

/// The same for a tool that is needed. The HarnessError names the Debian package, if there is one.
std::string installed_tool(std::string_view name, std::string_view package = "");

/// From now on compilers may read `folder`, such as one of headers. With `by_programs`, so may the
/// programs that they build.
void allow_reading(const fs::path& folder, bool by_programs);

/// Whether it holds only ASCII letters, digits and the like. Java splits a path at a colon, for
/// one.
bool has_plain_name(const fs::path& path);

/// TMPDIR if it has a plain name, and otherwise another of the system's folders for temporary
/// files.
fs::path plain_temporary_root();

/// A command that runs in `folder`, may write there and nowhere else, and may read only the
/// system's programs and libraries. The caller adds limits.
Command contained_command(std::vector<std::string> arguments, const fs::path& folder,
                          Profile profile, bool sandbox);

/// Runs a compiler, or a tool that reads what a submission made, within a compiler's limits.
/// Throws HarnessError if it is killed from outside, or the machine fails it, time after time.
RunResult run_tool(std::vector<std::string> arguments, const fs::path& folder, bool sandbox,
                   const std::vector<std::string>& environment = {});

/// Throws HarnessError unless this kernel can contain a program, or `sandbox` is off, and
/// unless the limits that Tempter was started under leave room to run one.
void require_sandbox(bool sandbox, int memory_limit_mb);

}  // namespace tempter
