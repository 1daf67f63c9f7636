#include "judge/explain/repair/run/driver.h"

#include <poll.h>
#include <sys/socket.h>

#include <array>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/interrupt.h"
#include "base/stopwatch.h"

namespace tempter {
namespace {

constexpr std::size_t kNumberBytes = 4;
constexpr std::size_t kLargestReply = 16 << 20;
constexpr int kDriverPollMilliseconds = 50;
/// Work bounds a run. This is for one that sleeps, and leaves a JVM time to start on a busy
/// machine.
constexpr double kSilentSeconds = 10;

std::size_t number_at(std::string_view message, std::size_t index) {
  std::size_t number = 0;
  for (const char byte : message.substr(index * kNumberBytes, kNumberBytes)) {
    number = number << 8 | static_cast<unsigned char>(byte);
  }
  return number;
}

bool send_all(const Descriptor& socket, std::string_view message) {
  while (!message.empty()) {
    const ssize_t sent = send(socket.number(), message.data(), message.size(), MSG_NOSIGNAL);
    if (sent <= 0) return false;
    message.remove_prefix(static_cast<std::size_t>(sent));
  }
  return true;
}

}  // namespace

void append_number(std::string& message, std::uint64_t number) {
  for (const int shift : {24, 16, 8, 0}) message += static_cast<char>(number >> shift);
}

void Driver::start() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw HarnessError("cannot connect to the runner of candidates: {}", errno_text());
  }
  const Descriptor driver_end(ends[0]);
  socket_ = Descriptor(ends[1]);
  const timeval longest_wait{static_cast<time_t>(kSilentSeconds), 0};
  setsockopt(socket_.number(), SOL_SOCKET, SO_SNDTIMEO, &longest_wait, sizeof longest_wait);

  Command command = program_.command(folder_.path(), 0);
  command.limits.cpu_seconds = command.limits.wall_seconds = 0;
  command.shared_descriptors = {driver_end.number()};
  if (program_.language().name == "Java") {
    // Each run loads the classes anew, so verifying and optimising them would never pay.
    command.arguments.insert(
        command.arguments.begin() + 1,
        {"--add-opens=java.base/java.io=ALL-UNNAMED", "-XX:+UnlockDiagnosticVMOptions",
         "-XX:-BytecodeVerificationRemote", "-XX:TieredStopAtLevel=1",
         "-XX:-DontCompileHugeMethods", "-XX:-StackTraceInThrowable"});
    command.arguments.push_back((program_.folder() / "classes").string());
  }
  process_.emplace(command);
  if (!receive(1)) {
    throw HarnessError("the runner of candidates does not start: {}",
                       abbreviated(process_->finish([] { return true; }).errors, 300));
  }
}

std::optional<std::string> Driver::receive(std::size_t size) {
  if (size > kLargestReply) return std::nullopt;
  std::string message(size, '\0');
  const Stopwatch clock;
  for (std::size_t done = 0; done < size;) {
    throw_if_interrupted();
    if (clock.seconds() > kSilentSeconds) return std::nullopt;
    pollfd ready{socket_.number(), POLLIN, 0};
    if (poll(&ready, 1, kDriverPollMilliseconds) != 1) continue;
    const ssize_t got = recv(socket_.number(), &message[done], size - done, 0);
    if (got <= 0) return std::nullopt;
    done += static_cast<std::size_t>(got);
  }
  return message;
}

CandidateRun Driver::run(std::string_view settings, std::string_view input,
                         std::uint64_t work_limit, std::size_t places) {
  if (!process_) start();
  std::string request;
  for (const std::uint64_t number : {work_limit, settings.size(), input.size()}) {
    append_number(request, number);
  }
  request.append(settings).append(input);
  CandidateRun run;
  run.reached.resize(places);
  const auto head = send_all(socket_, request) ? receive(4 * kNumberBytes) : std::nullopt;
  const std::size_t count = head ? number_at(*head, 2) : 0;
  const auto body = head ? receive(count * kNumberBytes + number_at(*head, 3)) : std::nullopt;
  if (!head || !body) {
    process_.reset();
    return run;
  }
  run.ending = static_cast<CandidateRun::Ending>(std::min<std::size_t>(number_at(*head, 0), 2));
  run.work = number_at(*head, 1);
  for (std::size_t index = 0; index < count; ++index) {
    if (const std::size_t place = number_at(*body, index); place < places) run.reached[place] = 1;
  }
  run.output = body->substr(count * kNumberBytes);
  return run;
}

}  // namespace tempter
