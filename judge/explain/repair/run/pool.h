#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace tempter {

/// Lends each thread a server of its own, and starts a new one only when all are in use.
template <class Server>
class ServerPool {
 public:
  template <class Work, class... Arguments>
  auto with_one(Work work, const Arguments&... arguments) {
    std::unique_ptr<Server> server;
    {
      const std::lock_guard lock(mutex_);
      if (!idle_.empty()) {
        server = std::move(idle_.back());
        idle_.pop_back();
      }
    }
    if (!server) server = std::make_unique<Server>(arguments...);
    auto result = work(*server);
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(server));
    return result;
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<Server>> idle_;
};

}  // namespace tempter
