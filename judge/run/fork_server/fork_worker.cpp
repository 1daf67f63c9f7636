#include "judge/run/fork_server/fork_worker.h"

#include <sys/wait.h>

#include <algorithm>

#include "base/stopwatch.h"

namespace tempter {

WorkReport ForkWorker::run(const WorkOrder& order) {
  /// Past this, the start of a process is a small part of a run.
  constexpr double kSecondsForAMoment = 0.2;

  const std::span<std::uint8_t> switches = server_.switches();
  if (order.marks > 0) std::ranges::fill(switches, 0);
  for (const std::size_t number : order.switches) switches[number] = 1;
  for (const std::string& argument : order.arguments)
    std::copy_n(argument.c_str(), argument.size() + 1, switches.begin());

  server_.limit_cpu_time(order.cpu_seconds);
  const Stopwatch clock;
  const ForkServer::Ending ending =
      order.work_limit != kUnlimited
          ? server_.run(order.input, order.work_limit)
          : server_.run(order.input, kUnlimited,
                        [&] { return clock.seconds() > kSecondsForAMoment + order.cpu_seconds; });

  const fork_server::Reply& reply = server_.reply();
  const auto marks = switches.subspan(order.first_mark, order.marks);
  const bool is_lost = ending == ForkServer::Ending::Stopped || !WIFEXITED(reply.wait_status);
  return {.ending = ending == ForkServer::Ending::OutOfWork ? WorkReport::Ending::OutOfWork
                    : is_lost                               ? WorkReport::Ending::Lost
                                                            : WorkReport::Ending::Exited,
          .status = WEXITSTATUS(reply.wait_status),
          .output = server_.output(),
          .work = server_.trace().work,
          .cpu_seconds = reply.cpu_seconds,
          .peak_bytes = reply.peak_bytes,
          .marks = {marks.begin(), marks.end()}};
}

}  // namespace tempter
