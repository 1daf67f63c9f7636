#include "judge/run/fork_server/fork_server.h"

#include <csignal>

#include "judge/run/runner.h"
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

TEST_F(ForkServers, APlainBuildIsForkedAheadOfItsConstructorsAndStoppedByItsCpuTime) {
  const auto program = build("a.cpp", R"(
    #include <cstdio>
    #include <unistd.h>
    int order = getchar();
    volatile int runs;
    int main() {
      while (order == 'l') runs = runs + 1;
      if (order == 'c') *(volatile int*)0 = 1;
      printf("%c %d %d", order, runs = runs + 1, fork() < 0);
    })");
  const Runner runner(*program);
  const auto run = [&](const char* input, double seconds) {
    return runner.warm(input, seconds).value_or(RunResult{{.ending = Ending::Stopped}, "", ""});
  };
  EXPECT_EQ(run("a", 0).output, "a 1 1");
  EXPECT_EQ(run("l", 0.001).ending, Ending::CpuLimit);
  EXPECT_EQ(run("c", 0).ending, Ending::Stopped) << "a crash is left to a fresh process";
  EXPECT_EQ(run("b", 0).output, "b 1 1");
}

TEST_F(ForkServers, CodeThatRunsAheadOfTheServerGetsOneCopyThatCannotFork) {
  const auto program = build("a.c", R"(
    #include <stdio.h>
    #include <sys/wait.h>
    #include <unistd.h>
    int first, second, third;
    int forks() { int copy = fork(); if (copy == 0) _exit(0); return copy > 0; }
    void early() {
      int ends[2];
      char byte;
      pipe(ends);
      if ((first = fork()) == 0) read(ends[0], &byte, 1), _exit(forks());
      second = forks();
      write(ends[1], "", 1);
      waitpid(first, &third, 0);
    }
    __attribute__((section(".preinit_array"), used)) void (*hook)() = early;
    int main() { printf("%d %d %d", first > 0, second, third); })");
  EXPECT_EQ(Runner(*program).warm("").value_or(RunResult()).output, "1 0 0");
}

}  // namespace
}  // namespace tempter
