#include "base/sandbox/trouble.h"

#include <sched.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <set>
#include <thread>

#include "base/errors.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

/// The processes below `parent` whose program is called `name`.
std::vector<pid_t> descendants_named(pid_t parent, const std::string& name) {
  std::vector<pid_t> found;
  std::error_code error;
  for (fs::directory_iterator thread(fmt::format("/proc/{}/task", parent), error);
       !error && thread != fs::directory_iterator(); thread.increment(error)) {
    std::ifstream children(thread->path() / "children");
    for (pid_t child = 0; children >> child;) {
      std::string command;
      std::ifstream(fmt::format("/proc/{}/comm", child)) >> command;
      if (command == name) found.push_back(child);
      for (const pid_t below : descendants_named(child, name)) found.push_back(below);
    }
  }
  return found;
}

/// Signals the first `count` processes called `name` that this test starts, and no others.
std::jthread killer_of(const std::string& name, int signal, std::size_t count,
                       std::set<pid_t>& killed) {
  return std::jthread([=, &killed](const std::stop_token& stop) {
    for (; killed.size() < count && !stop.stop_requested(); usleep(2000)) {
      for (const pid_t process : descendants_named(getpid(), name)) {
        if (killed.insert(process).second) kill(process, signal);
      }
    }
  });
}

constexpr std::size_t kEveryTime = 100;

class MachineTrouble : public InFolder {
 protected:
  std::unique_ptr<Program> program_doing(const std::string& body, bool sandbox = true) const {
    std::string source;
    for (const char* header : {"pthread", "signal", "stdio", "stdlib", "time", "unistd"}) {
      source += fmt::format("#include <{}.h>\n", header);
    }
    return build("a.c", source + "int main() {" + body + "}", {.sandbox = sandbox});
  }

  /// Puts one maze to `file`, in a Tempter that is started under `ulimit LIMIT`.
  RunResult replay_under(const std::string& limit, const fs::path& file,
                         const std::string& temporary_folder = "tmp") const {
    write("maze.txt", "2 2 1\nSD\n..\n0 0 0\n");
    make_folders(path(temporary_folder));
    Command command = tempter_command({"replay", "maze.txt", "--submission", file.string()});
    command.environment = {"PATH=/usr/bin:/bin", "TMPDIR=" + path(temporary_folder).string()};
    command.arguments.insert(command.arguments.begin(),
                             {"/bin/bash", "-c", "ulimit " + limit + " && exec \"$@\"", "bash"});
    RunResult result = run(command);
    EXPECT_EQ(result.ending, Ending::Exited);
    result.output += result.errors;
    return result;
  }

  void expect_accepted(const std::string& limit, const fs::path& file,
                       const std::string& temporary_folder = "tmp") const {
    const RunResult result = replay_under(limit, file, temporary_folder);
    EXPECT_EQ(result.code, 0) << result.output;
  }

  void expect_no_verdict(const std::string& limit, const fs::path& file) const {
    const RunResult result = replay_under(limit, file);
    EXPECT_EQ(result.code, 3) << result.output;
    EXPECT_THAT(result.output, HasSubstr("(ulimit " + limit.substr(0, 2) + ")"));
    EXPECT_THAT(result.output, Not(HasSubstr("Landlock")));
  }
};

TEST_F(MachineTrouble, ARunThatIsKilledOnceIsRepeated) {
  const auto program = program_doing("sleep(1); puts(\"YES\");");
  for (const auto& [name, signal] :
       {std::pair("program", SIGKILL), {"tempter-launch", SIGKILL}, {"tempter-launch", SIGTERM}}) {
    std::set<pid_t> killed;
    std::jthread killer = killer_of(name, signal, 1, killed);
    const RunResult run = program->run("", 20);
    killer = {};
    EXPECT_TRUE(run.succeeded()) << name;
    EXPECT_EQ(run.output, "YES\n");
    EXPECT_THAT(killed, Not(IsEmpty()));
  }
}

TEST_F(MachineTrouble, ARunThatIsAlwaysKilledHasNoResult) {
  const auto program = program_doing("sleep(30);");
  for (const int signal : {SIGKILL, SIGTERM}) {
    std::set<pid_t> killed;
    const std::jthread killer = killer_of("program", signal, kEveryTime, killed);
    EXPECT_THAT(error_from<HarnessError>([&] { program->run("", 20); }), HasSubstr("from outside"));
  }
}

TEST_F(MachineTrouble, AProgramThatKillsItselfIsToBlame) {
  for (const bool sandbox : {true, false}) {
    const auto program = program_doing(
        "int n; scanf(\"%d\", &n); if (n == SIGKILL) kill(getpid(), n); raise(n);", sandbox);
    for (const int signal : {SIGKILL, SIGTERM, SIGSEGV}) {
      const RunResult run = program->run(std::to_string(signal), 20);
      EXPECT_EQ(run.ending, Ending::Signalled);
      EXPECT_EQ(run.code, signal);
    }
  }
}

TEST_F(MachineTrouble, AKilledCompilerIsNoCompileError) {
  const std::string source = "#include <iostream>\nint main() {}";
  for (const auto& [name, signal] : {std::pair("cc1plus", SIGKILL), {"cc1plus", SIGTERM}}) {
    std::set<pid_t> killed;
    const std::size_t count = signal == SIGKILL ? kEveryTime : 1;
    std::jthread killer = killer_of(name, signal, count, killed);
    EXPECT_THAT(error_from<HarnessError>([&] { build("a.cpp", source); }),
                HasSubstr(count == 1 ? "no error" : "Killed signal terminated program cc1plus"));
    killer = {};
    EXPECT_THAT(killed, Not(IsEmpty()));
  }
}

// Root is exempt from `ulimit -u`, so these are the tools' words as recorded under it.
TEST_F(MachineTrouble, ACompilerOutOfProcessesIsNoCompileError) {
  const auto trouble_after = [](const char* errors, double cpu_seconds = 0) {
    RunResult run;
    run.ending = Ending::Exited;
    run.code = 1;
    run.cpu_seconds = cpu_seconds;
    run.errors = errors;
    return trouble_in_tool(run, {.cpu_seconds = 30}).has_value();
  };
  EXPECT_TRUE(
      trouble_after("g++: fatal error: cannot execute 'cc1plus': vfork: Resource "
                    "temporarily unavailable\n"));
  EXPECT_TRUE(trouble_after("collect2: fatal error: vfork: Resource temporarily unavailable\n"));
  EXPECT_TRUE(trouble_after("Error: /usr/bin/ppcx64 can't be executed, error message: Failed\n"));
  EXPECT_FALSE(trouble_after("main.cpp:1:1: error: expected ';'\n 1 | // Too many open files\n"));
  EXPECT_FALSE(trouble_after("g++: fatal error: Killed signal terminated program cc1plus\n", 35));
}

TEST_F(MachineTrouble, AnyThreadsWaitForACoreIsNotSleeping) {
  // Its rivals are its own children, as a kernel may share a core out among sessions first.
  const auto program = program_doing(
      "for (int rival = 0; rival < 8; ++rival) if (fork() == 0) for (;;);"
      "void* work(void* none) { while (clock() < CLOCKS_PER_SEC / 8); return none; }"
      "pthread_t thread; pthread_create(&thread, 0, work, 0); pthread_join(thread, 0);",
      false);
  Command command = program->command(path(""), 20);
  command.limits.wall_seconds = 0.7;
  // On one core, which a process inherits from the thread that starts it.
  std::jthread([&] {
    cpu_set_t one{};
    CPU_SET(sched_getcpu(), &one);
    ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
    const RunResult result = run(command);
    EXPECT_TRUE(result.succeeded() || result.starved) << describe_ending(result);
  }).join();
}

TEST_F(MachineTrouble, ASleepingJavaProgramStillMeetsTheWallLimit) {
  const auto program = build("a.java",
                             "public class Main { public static void main(String[] a) throws "
                             "Exception { Thread.sleep(99999); } }");
  Command command = program->command(path(""), 20);
  command.limits.wall_seconds = 1.5;
  const RunResult result = run(command);
  EXPECT_EQ(result.ending, Ending::WallLimit);
  EXPECT_FALSE(result.starved);
}

TEST_F(MachineTrouble, LimitsThatLeaveNoRoomAreNamed) {
  expect_no_verdict("-f 8", example("accepted.c"));
  expect_no_verdict("-n 12", example("accepted.c"));
  expect_accepted("-S -f 8 -n 12", example("accepted.c"));
}

TEST_F(MachineTrouble, AStackBelowThePromisedOneConvictsNobody) {
  const fs::path deep =
      write("deep.c",
            "#include <stdio.h>\nint main() { volatile char deep[20 << 20]; deep[0] = 1; "
            "puts(\"YES\"); }");
  expect_accepted("-S -s 8192", deep);
  expect_no_verdict("-s 8192", deep);
  expect_accepted("-s 8192", write("a.py",
                                   "import resource as r\nr.setrlimit(r.RLIMIT_STACK, (-1, -1))\n"
                                   "print('YES')\n"));
}

TEST_F(MachineTrouble, LimitedAddressSpaceIsEnoughForJavaAndC) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "a sanitized Tempter cannot start under this limit";
#endif
  expect_accepted("-v 2000000", example("Bone.java"));
  expect_accepted("-v 2000000", example("accepted.c"));
  const fs::path wide = write(
      "wide.c",
      "#include <stdio.h>\nvolatile char all[1 << 30]; int main() { all[0] = 1; puts(\"YES\"); }");
  expect_accepted("-v 2000000", wide);
  expect_no_verdict("-v 1000000", wide);
  EXPECT_EQ(
      replay_under("-v 1000000", write("crash.c", "int main() { *(volatile int*)0 = 1; }")).code,
      1);
  expect_no_verdict("-v 400000", example("Bone.java"));
}

TEST_F(MachineTrouble, TheNameOfTheTemporaryFolderDoesNotMatter) {
  for (const char* name : {"Bone.java", "accepted.pas", "accepted.py", "accepted.c"}) {
    expect_accepted("-c 0", example(name), "临时 a:b'\"$\xFF");
  }
}

}  // namespace
}  // namespace tempter
