// Where a program is when it crashes or is stopped: in a loop, deep in a recursion, or at one
// statement.
#include <algorithm>
#include <map>

#include "judge/explain/causes/explainers.h"
#include "judge/explain/causes/library_calls.h"
#include "judge/explain/causes/loop_rounds.h"
#include "judge/explain/outline/queries.h"

namespace tempter {
namespace {

/// More rounds or nested calls than a shrunk input has use for. A full trace holds several times as
/// many, unless each is very long.
constexpr std::size_t kSuspiciousCount = 100;

std::optional<Evidence> recursion_in(const Trace& trace, bool fills_stack) {
  // An exception leaves every frame on its way out, so look for the deepest one.
  std::vector<std::size_t> depths(trace.frames.size());
  for (std::size_t frame = 1; frame < depths.size(); ++frame) {
    depths[frame] = depths[static_cast<std::size_t>(trace.frames[frame].parent)] + 1;
  }
  const auto deepest = std::ranges::max_element(depths);
  if (deepest == depths.end() || *deepest < kSuspiciousCount) return std::nullopt;

  std::map<int, std::size_t> calls_by_line;
  std::map<const Node*, std::size_t> calls_by_function;
  for (const Frame* frame = &trace.frame(static_cast<int>(deepest - depths.begin()));
       frame->parent >= 0; frame = &trace.frame(frame->parent)) {
    ++calls_by_function[frame->function];
    for (std::size_t at = frame->begin; at > 0; --at) {
      const Event& event = trace.events[at - 1];
      if (event.kind != EventKind::Statement || event.frame != frame->parent) continue;
      ++calls_by_line[event.node->line];
      break;
    }
  }
  const auto count_of = [](const auto& entry) { return entry.second; };
  std::vector<int> lines;
  for (const auto& [line, calls] : calls_by_line) {
    if (calls * calls_by_line.size() * 2 >= *deepest) lines.push_back(line);
  }
  if (lines.empty()) return std::nullopt;
  std::ranges::sort(lines, std::greater(),
                    [&](int line) { return std::pair(calls_by_line[line], -line); });
  return Evidence{
      "endless-recursion",
      lines,
      Strength::Symptom,
      {{"recursive", std::ranges::max_element(calls_by_function, {}, count_of)->first->text},
       {"depth", *deepest},
       {"fills_stack", fills_stack}}};
}

NamedValues unchanged_in(const Trace& trace, const Node& condition, std::size_t first_event) {
  NamedValues values = values_read_in(trace, condition, trace.events.size());
  for (const Event& event : std::span(trace.events).subspan(first_event)) {
    if (event.slot == nullptr) continue;
    std::erase_if(values, [&](const auto& named) {
      return named.second != event.value && named.first == event.slot->text();
    });
  }
  return values;
}

/// The trace may have been filled by a long but harmless loop before the one that hangs.
bool ends_without(const FailingRun& failing, const Tracer& tracer, const Node& condition) {
  const Trace trace =
      tracer.run(failing.test().text, {.stop_when_full = true, .forced = {{.node = &condition}}});
  return trace.is_complete;
}

std::optional<Evidence> endless_loop_in(const FailingRun& failing, const Tracer& tracer,
                                        const Trace& trace) {
  const Node* longest = nullptr;
  LoopRun longest_run;
  for (const int frame : open_frames(trace)) {
    for (const Node* node = last_statement_in(trace, frame); node != nullptr; node = node->parent) {
      if (!node->is(NodeKind::Loop)) continue;
      LoopRun run = last_run_of(trace, *node, frame);
      if (run.rounds.size() <= longest_run.rounds.size()) continue;
      longest = node;
      longest_run = std::move(run);
    }
  }
  if (longest == nullptr || longest->text == "each" ||
      longest_run.rounds.size() < kSuspiciousCount) {
    return std::nullopt;
  }
  Evidence loop{
      "endless-loop", {longest->line}, Strength::Symptom, {{"rounds", longest_run.rounds.size()}}};
  // Any slip in reading a case makes the loop over the cases miss the end, so its line says
  // nothing.
  if (!failing.problem().has_one_case_to_a_file() && leads_to_input(*longest) &&
      enclosing(*longest, NodeKind::Loop) == nullptr) {
    loop = {"endless-loop/cases",
            {},
            Strength::Remark,
            {{"line", longest->line}, {"rounds", longest_run.rounds.size()}}};
  }
  const Node* condition = condition_of(*longest);
  if (condition == nullptr || condition->is(NodeKind::Empty) || condition->value) return loop;
  if (!ends_without(failing, tracer, *condition)) return std::nullopt;
  loop.values["unchanged"] = unchanged_in(trace, *condition, longest_run.rounds.front());
  return loop;
}

}  // namespace

bool hangs_on_tiny_input(const FailingRun& failing) {
  if (!is_stopped_by_limit(failing.result())) return false;
  const Test sample = failing.sample();
  const auto is_in_sample = [&](const Case& one) {
    return std::ranges::count(sample.cases, one) > 0;
  };
  if (std::ranges::all_of(failing.test().cases, is_in_sample)) return true;
  const Input tiny = failing.problem().smallest_cases(nullptr, false);
  if (tiny.empty()) return false;

  return is_stopped_by_limit(failing.run(failing.program(), failing.problem().test_of(tiny)));
}

std::optional<Evidence> find_endless_run(const FailingRun& failing) {
  if (!is_stopped_by_limit(failing.result()) || failing.tracer() == nullptr) return std::nullopt;
  const Trace& trace = failing.first_steps();
  if (trace.is_complete) return std::nullopt;
  if (open_frames(trace).size() >= kSuspiciousCount) return recursion_in(trace, false);
  return endless_loop_in(failing, *failing.tracer(), trace);
}

std::optional<Evidence> find_full_stack(const FailingRun& failing) {
  if (!failing.has_full_stack() || failing.tracer() == nullptr) return std::nullopt;
  return recursion_in(failing.first_steps(), true);
}

std::optional<Evidence> find_crash(const FailingRun& failing) {
  if (failing.result().ending != Ending::Signalled || failing.has_full_stack() ||
      failing.tracer() == nullptr)
    return std::nullopt;
  const Trace& trace = failing.first_steps();
  const RunResult& real = failing.result();
  if (!trace.is_complete || trace.events.empty() || trace.run.ending != real.ending ||
      trace.run.code != real.code) {
    return std::nullopt;
  }
  // A crash on the way out of a function comes from damage that was done earlier.
  const Node* last = last_statement_in(trace, trace.events.back().frame);
  if (last == nullptr || trace.events.back().kind == EventKind::Leave) return std::nullopt;
  const SanitizerReport report = failing.sanitizer_report().value_or(SanitizerReport());
  return Evidence{"crash",
                  {last->line},
                  Strength::Symptom,
                  {{"signal", signal_name(real.code)},
                   {"report", report.line == last->line ? report.what : ""}}};
}

}  // namespace tempter
