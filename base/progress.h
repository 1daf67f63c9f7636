#pragma once

#include <functional>
#include <string>

namespace tempter {

/// Told often, and from any thread, how far long work has come: a share from 0 to 1, and a remark.
using Progress = std::function<void(double share, const std::string& remark)>;

inline void no_progress(double /*share*/, const std::string& /*remark*/) {}

}  // namespace tempter
