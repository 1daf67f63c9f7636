#include "judge/shared_jvm/shared_jvm.h"

#include "tests/support/support.h"

namespace tempter {
namespace {

TEST(SharedJvms, StartEachInputAfreshAndStopAtACrash) {
  const auto program = Program::from_bytes(R"(public class Main {
  static int runs;
  public static void main(String[] arguments) {
    int number = new java.util.Scanner(System.in).nextInt();
    java.io.PrintWriter out = new java.io.PrintWriter(System.out);
    out.println(60 / number + runs++);
    if (number != 3) out.flush();
  }
})",
                                           "Main.java", *language_named("Java"), {});
  const std::vector<SharedJvm::Run> runs =
      SharedJvm(*program).run({"1\n", "2\n", "3\n", "0\n", "4\n"}, 20, 100);
  ASSERT_EQ(runs.size(), 3U);
  EXPECT_EQ(runs[0].output, "60\n");
  EXPECT_EQ(runs[1].output, "30\n");
  // As in a process of its own, what is never flushed is lost.
  EXPECT_EQ(runs[2].output, "");
}

}  // namespace
}  // namespace tempter
