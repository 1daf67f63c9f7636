#include "judge/fork_server/fork_server.h"

#include <csignal>

#include "tests/support/support.h"

namespace tempter {
namespace {

using Forked = ForkServer::Ending;

class ForkServers : public InFolder {};

TEST_F(ForkServers, EachRunIsFreshAndEndsInItsOwnWay) {
  const auto forking = build_forking(*build("a.c", R"(
    #include <stdio.h>
    #include <unistd.h>
    extern unsigned char* tempter_switches __attribute__((weak));
    int runs;
    int main() {
      int order = getchar();
      if (order == 'c') return 1;
      if (order == 's') pause();
      while (order == 'l') runs++;
      printf("%d %d", ++runs, tempter_switches[7]);
    })"),
                                     {"-O0"});
  ForkServer server(*forking);
  EXPECT_EQ(server.run("c", 1000), Forked::Crashed);
  EXPECT_EQ(server.run("l", 1000), Forked::OutOfWork);
  EXPECT_EQ(server.run("s", 1000, [] { return true; }), Forked::Stopped);
  server.switches()[7] = 9;
  for (int run = 0; run < 2; ++run) {
    EXPECT_EQ(server.run("", 1000), Forked::Finished);
    EXPECT_EQ(server.output(), "1 9");
  }
}

TEST_F(ForkServers, AKilledServerIsStartedAgainAndBlamesNobody) {
  const auto forking = build_forking(
      *build("a.c",
             "#include <stdio.h>\n#include <unistd.h>\nint main() { printf(\"%d\", getppid()); }"),
      {});
  ForkServer server(*forking);
  ASSERT_EQ(server.run("", 1000), Forked::Finished);
  const std::string first_server = server.output();
  ASSERT_EQ(kill(std::stoi(first_server), SIGKILL), 0);
  EXPECT_EQ(server.run("", 1000), Forked::Finished);
  EXPECT_NE(server.output(), first_server);
}

}  // namespace
}  // namespace tempter
