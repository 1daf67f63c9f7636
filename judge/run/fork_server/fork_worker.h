// A fork server as the worker of C and C++.
#pragma once

#include "judge/run/fork_server/fork_server.h"
#include "judge/run/worker.h"

namespace tempter {

class ForkWorker final : public Worker {
 public:
  ForkWorker(const Program& program, ForkServer::Settings settings) : server_(program, settings) {}

  /// There must be an argument in all of a worker's orders, or in none.
  static bool can_pass(const std::vector<std::string>& arguments) {
    return arguments.empty() ||
           (arguments.size() == 1 && arguments[0].size() < ForkServer::kArgumentBytes);
  }

  WorkReport run(const WorkOrder& order) override;

 private:
  ForkServer server_;
};

}  // namespace tempter
