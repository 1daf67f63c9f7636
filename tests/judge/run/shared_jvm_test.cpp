#include "judge/run/shared_jvm/shared_jvm.h"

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
  const SharedJvm shared(*program);
  const auto outputs = [&](const std::vector<std::string_view>& inputs) {
    std::vector<std::string> all;
    for (const auto& run : shared.run(inputs, 20, 100)) all.push_back(run ? run->output : "none");
    return all;
  };
  // As in a process of its own, what is never flushed is lost.
  EXPECT_THAT(outputs({"1\n", "2\n", "3\n", "0\n", "4\n"}),
              ElementsAre("60\n", "30\n", "", "none", "none"));
  // The earlier runs are kept, and one new input is not worth a JVM.
  EXPECT_THAT(outputs({"2\n", "5\n"}), ElementsAre("30\n", "none"));
}

}  // namespace
}  // namespace tempter
