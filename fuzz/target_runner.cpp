#include "fuzz/target_runner.h"

#include <csignal>
#include <utility>

#include "base/encoding.h"
#include "base/random.h"
#include "base/scan.h"
#include "oracle/input_check.h"
#include "oracle/shrinker.h"
#include "oracle/text/case_reader.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

/// Every step that keeps a hang costs a whole timeout, so shrinking uses a short one.
constexpr int kShrinkTimeoutMilliseconds = 100;

std::string sanitizer_options(bool symbolize) {
  // The leak checker needs ptrace, which many CI containers forbid. The tests look for leaks.
  return fmt::format(
      "symbolize={}:detect_leaks=0:quarantine_size_mb=16:print_stacktrace=1:color=never",
      symbolize ? 1 : 0);
}

std::string crash_type(const RunResult& result) {
  std::string_view rest = after(result.errors, "ERROR: AddressSanitizer: ");
  if (!rest.empty()) return std::string(take_until(rest, " \n"));
  if (has_text(result.errors, "runtime error: ")) return "undefined-behaviour";
  if (has_text(result.errors, "libFuzzer: out-of-memory")) return "out-of-memory";
  return "abort";
}

/// Drops libFuzzer's greeting and the sanitizer's memory map.
std::string report_in(std::string_view errors) {
  std::size_t begin = std::string_view::npos;
  for (const std::string_view mark : {kFailureMarker, {"runtime error: "}, {"ERROR: "}}) {
    begin = std::min(begin, errors.find(mark));
  }
  if (begin != std::string_view::npos) errors.remove_prefix(errors.rfind('\n', begin) + 1);
  return std::string(errors.substr(0, errors.find("Shadow bytes around")));
}

}  // namespace

std::string libfuzzer_seed_flag(std::uint64_t seed, std::uint64_t stream) {
  return fmt::format("-seed={}", 1 + Random(seed, stream).below(1U << 30));
}

TargetRunner::TargetRunner(std::string target, const Fault* fault)
    : target_(std::move(target)), fault_(fault) {}

Command TargetRunner::command(const std::vector<std::string>& flags) const {
  Command command;
  // With its own handlers, libFuzzer would turn a signal from outside into an exit status.
  // To look for leaks libFuzzer runs some inputs twice, and the tally would count them twice.
  command.arguments = {helper_program("tempter-fuzz-" + target_).string(), "-verbosity=0",
                       "-detect_leaks=0", "-handle_term=0", "-handle_int=0"};
  command.arguments.insert(command.arguments.end(), flags.begin(), flags.end());
  command.environment = {"ASAN_OPTIONS=" + sanitizer_options(false),
                         "UBSAN_OPTIONS=" + sanitizer_options(false), "PATH=/usr/bin:/bin",
                         fmt::format("{}={}", kStatusVariable, kFirstSharedDescriptor)};
  if (fault_ != nullptr) {
    command.environment.push_back(fmt::format("{}={}", kInjectVariable, fault_->name));
  }
  command.shared_descriptors = {status_.descriptor()};
  command.limits.stack_bytes = 8 << 20;  // with no limit, endless recursion would eat all memory
  command.fixed_addresses = true;
  return command;
}

Command TargetRunner::fuzzing_command(const fs::path& corpus, const fs::path& artifact,
                                      int max_side) const {
  const std::size_t max_bytes =
      target_ == kParserTarget ? 2 * std::size_t{limits::kMaxLineBytes} : kMaxInputBytes;
  Command fuzzing = command({fs::absolute(corpus).string(), fmt::format("-max_len={}", max_bytes),
                             "-exact_artifact_path=" + fs::absolute(artifact).string(),
                             "-timeout=120", "-report_slow_units=1000"});
  fuzzing.environment.push_back(fmt::format("{}={}", kMaxSideVariable, max_side));
  return fuzzing;
}

std::string TargetRunner::culprit() const {
  const int slot = status_->tally.running;
  if (slot < 0) return target_ == kParserTarget ? "parser" : "oracle";
  return std::string(slot == Tally::kFaultSlot ? fault_->name : kSolvers[slot].name);
}

TargetFailure TargetRunner::failure_of(const NoticedFailure& noticed,
                                       const RunResult& result) const {
  TargetFailure failure{.culprit = culprit(),
                        .is_injected_fault = status_->tally.running == Tally::kFaultSlot};
  if (noticed.mistake) {
    failure.kind = TargetFailureKind::Mismatch;
    failure.mistake = *noticed.mistake;
  } else if (noticed.parser_rule[0] != '\0') {
    failure.kind = TargetFailureKind::BrokenParserRule;
    failure.detail = noticed.parser_rule.data();
  } else if (noticed.timed_out || has_text(result.errors, "libFuzzer: timeout")) {
    failure.kind = TargetFailureKind::Timeout;
  } else {
    failure.kind = TargetFailureKind::Crash;
    failure.detail = crash_type(result);
  }
  return failure;
}

std::optional<SolverFinding> TargetRunner::failure_in(const RunResult& result) const {
  const NoticedFailure noticed = std::exchange(status_->noticed, {});
  const bool killed_from_outside =
      result.ending == Ending::Signalled && (result.code == SIGKILL || result.code == SIGTERM ||
                                             result.code == SIGINT || result.code == SIGHUP);
  if (status_->tally.inputs == 0 || killed_from_outside) {
    throw HarnessError("the {} fuzz target {} {}{}", target_, describe_ending(result),
                       killed_from_outside ? "from outside" : "before it runs an input",
                       result.errors.empty() ? "" : ":\n" + abbreviated(result.errors, 2000));
  }
  if (result.succeeded() || result.ending == Ending::Stopped) return std::nullopt;

  SolverFinding finding = SolverFinding::of(failure_of(noticed, result), target_, fault_);
  if (finding.record.kind != kMismatch) finding.record.report = report_in(result.errors);
  return finding;
}

std::optional<SolverFinding> TargetRunner::run_one(const std::string& input, bool for_report) {
  Command single = command({"/proc/self/fd/0"});
  single.input = input;
  if (for_report) {
    single.environment[0] = "ASAN_OPTIONS=" + sanitizer_options(true);
    single.environment[1] = "UBSAN_OPTIONS=" + sanitizer_options(true);
  } else {
    single.environment.push_back(
        fmt::format("{}={}", kCaseTimeoutVariable, kShrinkTimeoutMilliseconds));
  }
  status_->tally = {};
  std::optional<SolverFinding> finding = failure_in(run(single));
  if (finding) finding->record.input = finding->record.original = input;
  return finding;
}

std::optional<SolverFinding> TargetRunner::rerun(const std::string& input) {
  return run_one(input, true);
}

std::string TargetRunner::shrunk(const SolverFinding& finding) {
  const auto fails_in_target = [&](const std::string& input) {
    const std::optional<SolverFinding> again = run_one(input, false);
    return again && again->record.signature == finding.record.signature;
  };
  const std::optional<Cases> cases = try_parse_cases(finding.record.input);
  if (target_ == kParserTarget || !cases || cases->empty()) {
    return shrink_bytes(finding.record.input, fails_in_target);
  }
  // Shrinking in this process is a thousand times faster.
  Tally tally;
  InputChecker checker(tally, {fault_});
  if (const std::optional<Mismatch> first =
          finding.failure.is_harmless() ? checker.check(*cases) : std::nullopt) {
    const auto fails_here = [&](const Cases& candidate) {
      const std::optional<Mismatch> mismatch = checker.check(candidate);
      return mismatch && mismatch->signature() == first->signature();
    };
    std::string smallest = print_cases(shrink(*cases, fails_here, kExhaustiveCellsInProcess));
    if (fails_in_target(smallest)) return smallest;
  }
  return print_cases(shrink(
      *cases, [&](const Cases& candidate) { return fails_in_target(print_cases(candidate)); },
      kExhaustiveCellsPerProcess));
}

void TargetRunner::shrink_finding(SolverFinding& finding) {
  const std::optional<SolverFinding> confirmed = rerun(shrunk(finding));
  if (!confirmed || confirmed->record.signature != finding.record.signature) return;
  finding.failure = confirmed->failure;
  finding.record.input = confirmed->record.input;
  finding.record.report = confirmed->record.report;
}

}  // namespace tempter
