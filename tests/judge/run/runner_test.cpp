#include "judge/run/runner.h"

#include "tests/support/support.h"

namespace tempter {
namespace {

using Runners = InFolder;

std::vector<std::string> warm_outputs(const Program& program,
                                      const std::vector<std::string>& inputs) {
  const Runner runner(program);
  std::vector<std::string> all;
  for (const std::string& input : inputs) {
    const std::optional<RunResult> run = runner.warm(input, 5);
    all.push_back(run && run->succeeded() ? run->output : "none");
  }
  return all;
}

TEST_F(Runners, AJvmStartsEachInputAfreshAndOutlivesACrash) {
  const auto program = build("Main.java", R"(public class Main {
  static int runs;
  public static void main(String[] arguments) {
    int number = new java.util.Scanner(System.in).nextInt();
    java.io.PrintWriter out = new java.io.PrintWriter(System.out);
    out.println(60 / number + runs++);
    if (number == 5) System.exit(0);
    if (number != 3) out.flush();
  }
})");
  // As in a process of its own, what is never flushed is lost.
  EXPECT_THAT(warm_outputs(*program, {"1", "2", "3", "0", "5", "4"}),
              ElementsAre("60\n", "30\n", "", "none", "none", "15\n"));
}

TEST_F(Runners, PythonStartsEachInputAfreshAndIsStoppedByItsCpuTime) {
  const auto program =
      build("a.py",
            "import atexit, sys\nruns = globals().get('runs', 0) + 1\nn = int(open(0).read())\n"
            "while n < 0: pass\natexit.register(lambda: print(60 // n, runs, "
            "*sys.argv[1:]))\nsys.exit(42 if n == 4 else 0)\n");
  EXPECT_THAT(warm_outputs(*program, {"1", "x", "2"}), ElementsAre("60 1\n", "none", "30 1\n"));
  const Runner runner(*program);
  EXPECT_EQ(runner.warm("-1", 0.005).value_or(RunResult()).ending, Ending::CpuLimit);
  const RunResult run = runner.warm("4", 5, {"a b", "c"}).value_or(RunResult());
  EXPECT_EQ(run.code, 42);
  EXPECT_EQ(run.output, "15 1 a b c\n");
}

TEST_F(Runners, ALinkThatAProgramLeavesIsNotFollowed) {
  write("folder/plain", "text");
  fs::create_symlink(write("private", "secret"), path("folder/link"));
  EXPECT_EQ(file_left_in(path("folder"), "plain", 3), "tex");
  EXPECT_EQ(file_left_in(path("folder"), "link", 100), std::nullopt);
}

}  // namespace
}  // namespace tempter
