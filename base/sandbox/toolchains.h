// Toolchains that may lie outside the system's folders, as those of rustup and conda do.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tempter {

/// The real program behind the first `name` on PATH, which may be only a proxy. That is run with
/// `home_query` to print its toolchain's folder, whose code the sandbox may then read. Throws
/// HarnessError, which names the Debian `package` if there is none.
std::string toolchain_tool(std::string_view name, const std::vector<std::string>& home_query,
                           std::string_view package);

}  // namespace tempter
