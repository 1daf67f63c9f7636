#include "judge/explain/trace/tracer.h"

#include "judge/explain/trace/protocol.h"
#include "judge/explain/trace/reports.h"
#include "tests/support/traced_program.h"

namespace tempter {
namespace {

struct TracedSample {
  const char* file;
  const char* source;
};

// Each counts down from its input, noting the squares. It divides by zero at the end if that input
// is 1, and never ends if it is 9.
const std::array<TracedSample, 4> kTracedSamples{{{"a.c", R"(#include <stdio.h>
struct Point { int x, y; } at;
int squares[9][2];
int down(int k) {
  if (k == 0) return 7;
  squares[k][1] = k * k;
  return down(k - 1) + squares[k][1];
}
int main() { int n; scanf("%d", &n); at.x = n; while (n == 9) at.y = 0;
  printf("%d\n", down(at.x)); fflush(stdout);
  return 0 * printf("%.0d", 10 / (n - 1) / 99); }
)"},
                                                  {"a.cpp", R"(#include <cstdio>
struct Point { int x, y; } at;
int squares[9][2];
int down(int k) {
  if (k == 0) return 7;
  squares[k][1] = k * k;
  return down(k - 1) + squares[k][1];
}
int main() { int n; scanf("%d", &n); int &same = at.x; same = n; at.y = at.x; again: if (n == 9) goto again;
  switch (n) { case 0: case 1: default: printf("%d\n", [&] { return down(n); }()); fflush(stdout); }
  return 0 * printf("%.0d", 10 / (n - 1) / 99); }
)"},
                                                  {"Main.java", R"(package a.b; public class Main {
static class Point { int x; } static Point at;
static int[][] squares = new int[9][2];
static int down(int k) {
  if (k == 0) return 7;
  squares[k][1] = k * k;
  return down(k - 1) + squares[k][1];
}
public static void main(String[] a) { int n; n = new java.util.Scanner(System.in).nextInt();
  at = new Point(); at.x = n; again: while (n == 9) continue again;
  System.out.println(down(n)); n = 10 / (n - 1); } }
)"},
                                                  {"a.py", R"(class Point: pass
at = Point()
squares = [[0] * 2 for _ in range(9)]
def down(k):
  if(k == 0): return 7
  squares[k][1] = k * k
  return down(k - 1) + squares[k][1]
n = at.x = int(input())
while n == 9: pass
print(down(n), flush=True)
n = 10 // (n - 1)
)"}}};

std::vector<std::string> element_events(const Trace& trace) {
  std::vector<std::string> found;
  for (const Event& event : trace.events) {
    if (event.element.array == nullptr) continue;
    found.push_back(fmt::format("line {} {} {} {} = {}", event.node->line,
                                event.kind == EventKind::Value ? "reads" : "writes",
                                event.element.array->pattern, fmt::join(event.element.at, ","),
                                event.value));
  }
  return found;
}

class TracedRuns : public testing::TestWithParam<TracedSample> {};

TEST_P(TracedRuns, ReportsWhatTheProgramDoes) {
  const TracedProgram traced(GetParam().file, GetParam().source);
  const Tracer& tracer = *traced.tracer;
  const Trace trace = tracer.run("2\n");
  EXPECT_EQ(trace.run.output, "12\n");
  EXPECT_TRUE(trace.is_complete);
  EXPECT_THAT(element_events(trace),
              ElementsAre("line 6 writes squares[][] 2,1 = 4", "line 6 writes squares[][] 1,1 = 1",
                          "line 7 reads squares[][] 1,1 = 1", "line 7 reads squares[][] 2,1 = 4"));
  std::vector<std::int64_t> results;
  for (const Frame& frame : trace.frames) {
    if (frame.function != nullptr && frame.function->text == "down" && frame.returned) {
      results.push_back(frame.result.value_or(-1));
    }
  }
  EXPECT_THAT(results, ElementsAre(12, 8, 7));
  const auto member = std::ranges::find(tracer.slots(), "at.x", &Slot::text);
  ASSERT_NE(member, tracer.slots().end());
  EXPECT_EQ(SlotValues(trace, trace.events.size())[*member], 2);

  const auto test = std::ranges::find_if(tracer.outline().nodes(), [](const Node& node) {
    return node.line == 5 && node.is(NodeKind::Binary, "==");
  });
  EXPECT_EQ(tracer.run("2\n", {.forced = {{&*test, 1, 1}}}).run.output, "11\n");
  EXPECT_EQ(tracer.run("2\n", {.forced = {{&*test, ForcedValue::kEveryTime, 1}}}).run.output,
            "7\n");

  const Trace crash = tracer.run("1\n");
  EXPECT_FALSE(crash.run.succeeded());
  EXPECT_TRUE(std::ranges::any_of(crash.events, [](const Event& event) {
    return event.kind == EventKind::Statement && event.node->line == 11;
  }));

  const Trace endless = tracer.run("9\n", {.max_events = 500, .stop_when_full = true});
  EXPECT_FALSE(endless.is_complete);
  EXPECT_EQ(endless.events.size(), 500U);
  EXPECT_EQ(tracer.run("2\n", {.max_events = 5}).run.output, "12\n");
}

INSTANTIATE_TEST_SUITE_P(Languages, TracedRuns, testing::ValuesIn(kTracedSamples),
                         [](const auto& info) {
                           return fs::path(info.param.file).extension().string().substr(1);
                         });

TEST(TraceReports, EndAtTheFirstThatMakesNoSense) {
  const Spelling cpp;
  using namespace trace_protocol;
  const std::optional<Outline> outline =
      Outline::read(";", cpp, "0\tFile\t0\t1\t\t\t\t\t\n1\tBreak\t0\t1\t\t\t\t\t\n");
  if (!outline) FAIL();
  const WatchList watched(*outline, true);
  constexpr std::int64_t kGood = kReports + kStatement;
  for (const std::int64_t bad :
       {std::int64_t{-1}, kGood + kReports, std::int64_t{kChange}, std::int64_t{kReports + kLeave},
        std::int64_t{kReports + kEnter}}) {
    const Trace trace =
        read_reports(watched, std::vector<std::int64_t>{kGood, 0, bad, 0, kGood, 0});
    EXPECT_EQ(trace.events.size(), 1U) << bad;
    EXPECT_FALSE(trace.is_complete);
  }
}

}  // namespace
}  // namespace tempter
