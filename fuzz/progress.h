#pragma once

#include <functional>
#include <string>

namespace tempter {

/// Told often, and from any thread, how far long work has come: a share from 0 to 1, and a remark.
using Progress = std::function<void(double share, const std::string& remark)>;

inline void no_progress(double /*share*/, const std::string& /*remark*/) {}

/// One of `count` parts of a job, numbered from 1.
struct Shard {
  int number = 1;
  int count = 1;
};

}  // namespace tempter
