#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "base/scan.h"
#include "judge/maze/maze_problem.h"
#include "judge/search/tester.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

// Every file, process and listener that these programs reach for is the test's own.
class Sandbox : public InFolder {
 protected:
  std::unique_ptr<Program> program_doing(const std::string& body, bool sandbox = true) const {
    std::string source;
    for (const char* header : {"arpa/inet", "fcntl", "pthread", "signal", "stdio", "stdlib",
                               "string", "sys/stat", "sys/wait", "unistd", "utime"}) {
      source += fmt::format("#include <{}.h>\n", header);
    }
    return build("probe.c", source + "int main() {" + body + "}",
                 {.time_limit = 0.2, .sandbox = sandbox});
  }

  /// Each of `attempts` is a C condition that holds if it worked. They all must without the
  /// sandbox, or their failure inside it would show nothing.
  void expect_only_the_sandbox_stops(const std::vector<std::string>& attempts) const {
    std::string body;
    for (const std::string& attempt : attempts)
      body += fmt::format("putchar({} ? 'y' : 'n'); fflush(stdout);", attempt);
    EXPECT_EQ(program_doing(body)->run("", 5).output, std::string(attempts.size(), 'n'));
    EXPECT_EQ(program_doing(body, false)->run("", 5).output, std::string(attempts.size(), 'y'));
  }

  Verdict verdict_of(const std::string& body) const {
    return Tester(MazeProblem(), *program_doing(body))
        .run_against_limits({{}, "", "YES\n"})
        .verdict;
  }
};

TEST_F(Sandbox, KeepsAProgramFromTheUsersFiles) {
  std::vector<std::string> attempts;
  for (const char* attempt :
       {"open({0}, O_RDONLY) >= 0", "open({0}, O_WRONLY) >= 0",
        "open({0}, O_RDONLY | O_TRUNC) >= 0", "truncate({0}, 0) == 0", "chmod({0}, 0600) == 0",
        "utime({0}, 0) == 0", "creat({0} \"2\", 0600) >= 0", "mkdir({0} \"3\", 0700) == 0",
        "symlink({0}, \"link\") == 0", "rename({0}, {0} \"4\") == 0"}) {
    attempts.push_back(
        fmt::format(fmt::runtime(attempt), '"' + write("private", "secret").string() + '"'));
  }
  expect_only_the_sandbox_stops(attempts);
}

TEST_F(Sandbox, KeepsAProgramFromTheNetwork) {
  const Descriptor listener(socket(AF_INET, SOCK_STREAM, 0));
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  ASSERT_TRUE(bind(listener.number(), generic, size) == 0 && listen(listener.number(), 4) == 0 &&
              getsockname(listener.number(), generic, &size) == 0);
  const auto connects = [&](const char* type) {
    return fmt::format(
        "connect(socket(AF_INET, {}, 0), (void*)&(struct sockaddr_in){{AF_INET, {}, {{{}}}}}, 16) "
        "== 0",
        type, address.sin_port, address.sin_addr.s_addr);
  };
  expect_only_the_sandbox_stops({connects("SOCK_STREAM"), connects("SOCK_DGRAM")});
}

TEST_F(Sandbox, KeepsAProgramFromOtherProcesses) {
  expect_only_the_sandbox_stops({fmt::format("kill({}, 0) == 0", getpid()),
                                 fmt::format("open(\"/proc/{}/cmdline\", O_RDONLY) >= 0", getpid()),
                                 "system(\"true\") == 0",
                                 "({ int child = fork(); if (child == 0) _exit(0); child > 0; })",
                                 "execl(\"/usr/bin/printf\", \"printf\", \"y\", (char*)0) == 0"});
}

TEST_F(Sandbox, KeepsTheCompilerFromTheUsersFiles) {
  const std::string source =
      fmt::format("#include \"{}\"\n", write("private.h", "int main() {}").string());
  EXPECT_THAT(error_from<InputError>([&] { build("a.c", source); }),
              HasSubstr("Permission denied"));
  EXPECT_NE(build("a.c", source, {.sandbox = false}), nullptr);
}

TEST_F(Sandbox, AllowsThreadsAScratchFileAndADeepStack) {
  EXPECT_EQ(verdict_of("pthread_t thread; volatile char deep[24 << 20]; deep[0] = 1;"
                       "if (pthread_create(&thread, 0, (void* (*)(void*))puts, \"YES\") || "
                       "pthread_join(thread, 0)) return 1;"
                       "return fopen(\"scratch\", \"w\") == 0;"),
            Verdict::AC);
}

TEST_F(Sandbox, EachLimitHasItsVerdict) {
  EXPECT_EQ(verdict_of("for (volatile int spin;;) spin = 1;"), Verdict::TLE);
  EXPECT_EQ(verdict_of("for (;;) puts(\"YES\");"), Verdict::OLE);
  EXPECT_EQ(verdict_of("volatile char* all = malloc(40 << 20); for (int at = 0; at < 40 << 20; at "
                       "+= 4096) all[at] = 1; puts(\"YES\");"),
            Verdict::MLE);
  EXPECT_EQ(verdict_of("static volatile char untouched[1 << 30]; untouched[0] = 1; puts(\"YES\");"),
            Verdict::AC);
  EXPECT_EQ(verdict_of("puts(\"NO\"); fflush(stdout); abort();"), Verdict::RE);
  EXPECT_EQ(program_doing("sleep(100);")->run("", 0.05).ending, Ending::WallLimit);
}

TEST_F(Sandbox, NothingOutlivesARunEvenWithoutIt) {
  const RunResult run = program_doing(
                            "int child = fork(); if (child == 0) { setsid(); sleep(60); } else "
                            "printf(\"%d\", child);",
                            false)
                            ->run("", 5);
  EXPECT_FALSE(fs::exists("/proc/" + std::to_string(std::stoi(run.output))));
}

}  // namespace
}  // namespace tempter
