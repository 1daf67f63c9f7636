#include "base/process/launcher/fork_gate.h"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <string>

#include "base/process/launcher/confinement.h"

namespace tempter {
namespace {

// From Linux 6.6 on, this runs the launcher at once on the core that the server gives up.
constexpr unsigned long kSetListenerFlags = SECCOMP_IOW(4, __u64);
constexpr unsigned long kWakeOnTheSameCore = 1;

/// One byte, with room for a descriptor.
struct Parcel {
  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> room{};
  msghdr message{
      .msg_iov = &data, .msg_iovlen = 1, .msg_control = room.data(), .msg_controllen = room.size()};
};

}  // namespace

ForkGate::ForkGate(bool is_wanted) {
  require(!is_wanted || socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends_.data()) == 0,
          "cannot make a pair of sockets");
}

void ForkGate::submit_to() const {
  if (ends_[1] < 0) return;
  const int listener = listen_for_forks();
  if (listener < 0) return;
  Parcel parcel;
  cmsghdr* const header = CMSG_FIRSTHDR(&parcel.message);
  *header = {
      .cmsg_len = CMSG_LEN(sizeof listener), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  std::memcpy(CMSG_DATA(header), &listener, sizeof listener);
  require(sendmsg(ends_[1], &parcel.message, 0) == 1, "cannot reach the launcher");
  close(listener);
}

void ForkGate::take_charge_of(pid_t server) {
  if (ends_[0] < 0) return;
  close(ends_[1]);
  Parcel parcel;
  if (recvmsg(ends_[0], &parcel.message, MSG_CMSG_CLOEXEC) != 1) return;
  const cmsghdr* const header = CMSG_FIRSTHDR(&parcel.message);
  require(header != nullptr, "cannot take over the seccomp listener");
  std::memcpy(&listener_, CMSG_DATA(header), sizeof listener_);
  ioctl(listener_, kSetListenerFlags, kWakeOnTheSameCore);
  server_ = server;
  const std::string id = std::to_string(server);
  children_file_ =
      open(("/proc/" + id + "/task/" + id + "/children").c_str(), O_RDONLY | O_CLOEXEC);
}

void ForkGate::answer(short events) {
  if ((events & POLLIN) == 0) {
    if (events != 0) listener_ = -1;  // the server has ended
    return;
  }
  seccomp_notif request{};
  if (ioctl(listener_, SECCOMP_IOCTL_NOTIF_RECV, &request) != 0) return;
  char digit = 0;
  seccomp_notif_resp response{.id = request.id};
  if (static_cast<pid_t>(request.pid) == server_ && pread(children_file_, &digit, 1, 0) != 1) {
    response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  } else {
    response.error = -EPERM;
  }
  ioctl(listener_, SECCOMP_IOCTL_NOTIF_SEND, &response);
}

}  // namespace tempter
