#include "judge/maze/walk/probes.h"

#include <algorithm>

#include "oracle/text/case_reader.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

/// About a hundred cells of a search.
constexpr std::size_t kProbeEvents = 30'000;

// Five have a path, two have none although the usual cuts let them be searched, and the last has
// the wrong parity.
constexpr std::string_view kProbeText =
    "3 5 7\nX....\n..S.X\n.X..D\n"
    "5 4 5\nX..X\nXD.X\nX..X\nX.S.\nXX..\n"
    "4 6 4\nXXXX.X\nD..XXX\nX..SXX\nXXX.XX\n"
    "6 3 9\nX.S\n...\nX..\n..X\n.D.\nXX.\n"
    "2 4 2\n.S.D\nX...\n"
    "5 5 5\nXX.XX\nX...X\nXX.XX\n.S..X\nX.XDX\n"
    "3 6 8\n..X.D.\n...X..\nX.S..X\n"
    "4 3 7\n...\n..D\n.S.\nX..\n"
    "0 0 0\n";

}  // namespace

const Cases& probe_mazes() {
  static const Cases mazes = parse_cases(kProbeText, "the probes");
  return mazes;
}

Probes run_probes(const Tracer& tracer, const Cases& mazes, std::size_t setup_events) {
  Probes probes;
  for (const Maze& maze : mazes) {
    probes.push_back(
        {.maze = maze,
         .trace = tracer.run(print_cases({&maze, 1}),
                             {.max_events = setup_events + kProbeEvents, .stop_when_full = true})});
  }
  return probes;
}

std::size_t setup_events_needed(const Tracer& tracer, const Probes& probes) {
  const auto has_searched = [](const WatchedCase& probe) {
    const Trace& trace = probe.trace;
    return trace.is_complete || std::ranges::any_of(trace.frames, [&](const Frame& frame) {
             return frame.parent > 0 && trace.frame(frame.parent).function == frame.function;
           });
  };
  if (std::ranges::any_of(probes, has_searched)) return 0;
  const Maze one_step(2, 2, 1, {0, 0}, {0, 1});
  const Trace trace = tracer.run(print_cases({&one_step, 1}),
                                 {.max_events = Tracer::kMaxEvents, .stop_when_full = true});
  return trace.is_complete ? trace.events.size() : 0;
}

}  // namespace tempter
