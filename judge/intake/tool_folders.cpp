#include "judge/intake/tool_folders.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/scan.h"

namespace tempter {

bool is_made_by_a_tool(const fs::path& folder, const std::function<bool(const fs::path&)>& exists) {
  const std::string name = lower_case(folder.filename().string());
  const auto is_named = [&](std::string_view names) {
    return std::ranges::count(split(names, " "), name) > 0;
  };
  if (is_named("cmakefiles __pycache__ site-packages node_modules conda-meta ipch") ||
      name.ends_with(".tlog") || name.ends_with(".dsym")) {
    return true;
  }
  // A build or an environment may also be made in the folder of the sources, which must then stay.
  const fs::path parent = folder.parent_path();
  if (exists(parent / "pyvenv.cfg") || exists(parent / "conda-meta")) {
    return is_named("bin etc include lib lib64 library libs man sbin scripts share ssl tools");
  }
  return exists(folder / "CMakeCache.txt") && !exists(folder / "CMakeLists.txt");
}

}  // namespace tempter
