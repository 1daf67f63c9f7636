#include "base/interrupt.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>

namespace tempter {
namespace {

[[noreturn]] void exit_with_zero_if_postponed() {
  catch_interrupts();
  bool is_hidden = false;
  if (std::raise(SIGINT) == 0 && interrupted()) {
    const PostponedInterrupt postponed;
    is_hidden = !interrupted();
  }
  _exit(is_hidden && interrupted() ? 0 : 1);
}

TEST(Interrupts, OneThatIsPostponedIsSeenAgainAfterwards) {
  EXPECT_EXIT(exit_with_zero_if_postponed(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace tempter
