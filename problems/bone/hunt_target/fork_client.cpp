#include "problems/bone/hunt_target/fork_client.h"

#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "base/shared_memory.h"
#include "fuzz/targets/target_support.h"

namespace tempter {
namespace {

constexpr std::size_t kReadOutputBytes = 1 << 16;

bool refill(const Descriptor& file, std::string_view content) {
  return lseek(file.number(), 0, SEEK_SET) == 0 && file.write_all(content) &&
         ftruncate(file.number(), std::ssize(content)) == 0 &&
         lseek(file.number(), 0, SEEK_SET) == 0;
}

}  // namespace

ForkClient::ForkClient() : trace_(SharedMemory<fork_server::Trace>::attach(fork_server::kTrace)) {}

ForkClient::Ending ForkClient::run(std::string_view input, std::uint64_t work_limit,
                                   unsigned wall_seconds) {
  std::memset(trace_, 0, sizeof *trace_);
  trace_->work_limit = work_limit;
  trace_->wall_seconds = wall_seconds;
  int status = 0;
  ssize_t received = -1;
  if (refill(input_, input) && refill(output_, "") &&
      send(fork_server::kSocket, "!", 1, MSG_NOSIGNAL) == 1) {
    do {
      received = recv(fork_server::kSocket, &status, sizeof status, 0);
    } while (received < 0 && errno == EINTR);  // libFuzzer's alarm
  }
  if (received != sizeof status) report_failure("crash", "-", "the fork server is gone");
  if (trace_->work > work_limit) return Ending::OutOfWork;
  return status == 0 ? Ending::Finished : Ending::Failed;
}

std::string ForkClient::output() const { return output_.content(kReadOutputBytes); }

}  // namespace tempter
