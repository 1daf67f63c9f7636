#include "problems/bone/guided_run.h"

#include <sys/socket.h>

#include "base/encoding.h"
#include "base/scan.h"
#include "fuzz/target_runner.h"
#include "judge/fork_server/protocol.h"
#include "oracle/text/case_reader.h"

namespace tempter {
namespace {

constexpr const char* kServerLibrary = "libtempter-fork-server.a";

Command server_command(const Program& program, const fs::path& folder) {
  Command command = program.command(folder, 0);
  if (command.profile != Profile::Unconfined) command.profile = Profile::ForkServer;
  // The launcher watches only the server. Each run is bound by its work limit and by these caps.
  command.limits.cpu_seconds = command.limits.wall_seconds = 0;
  command.limits.address_space_bytes = 4 * program.memory_limit() + (std::uint64_t{2} << 30);
  command.limits.stack_bytes *= 4;  // unoptimised frames are larger
  command.limits.file_bytes = kOutputLimitBytes;
  return command;
}

Command target_command(Quarry quarry, const HuntOptions& options, std::uint64_t stream,
                       const fs::path& corpus) {
  Command command;
  command.arguments = {helper_program("tempter-fuzz-hunt").string(),
                       fs::absolute(corpus).string(),
                       "-verbosity=0",
                       "-detect_leaks=0",
                       "-max_len=1024",
                       "-timeout=0",
                       "-report_slow_units=100000",
                       "-cross_over=0",
                       "-exact_artifact_path=/dev/null",
                       libfuzzer_seed_flag(options.seed, (stream << 20) + options.shard.number)};
  command.environment = {"ASAN_OPTIONS=symbolize=0:detect_leaks=0", "UBSAN_OPTIONS=symbolize=0",
                         fmt::format("{}={}", kStatusVariable, fork_server::kEndOfDescriptors),
                         fmt::format("{}={}", kMaxSideVariable, options.max_side)};
  if (quarry == Quarry::SlowestMaze)
    command.environment.push_back(fmt::format("{}=1", kSlowVariable));
  return command;
}

}  // namespace

CoverageBuild build_for_coverage(const Program& program, Quarry quarry) {
  if (!program.language().instrumentable)
    return {nullptr, "only C and C++ source can be instrumented"};
  if (!TEMPTER_HAS_LIBFUZZER) return {nullptr, "this build of Tempter has no libFuzzer"};
  const std::string library = read_file(helper_program(kServerLibrary));
  // Unoptimised, each condition of a chain is a block of its own. Work is counted at -O2.
  std::vector<std::string> flags{"-fsanitize-coverage=trace-pc"};
  if (quarry == Quarry::WrongAnswer) flags = {"-O0", "-fsanitize-coverage=trace-pc,trace-cmp"};
  flags.emplace_back(kServerLibrary);
  std::string message;
  // A static program forks twice as fast, but its globals can clash with the C library's.
  for (const char* linking : {"-static", "-no-pie"}) {
    flags.emplace_back(linking);
    try {
      return {program.variant(flags, {{kServerLibrary, library}}), ""};
    } catch (const CompileError& error) {
      message = error.what();
    }
    flags.pop_back();
  }
  return {nullptr, "it does not build with coverage: " + abbreviated(message, 200)};
}

GuidedResult run_guided(const Program& coverage_build, Quarry quarry, const HuntOptions& options,
                        std::uint64_t stream, const fs::path& corpus,
                        const std::function<bool(const Tally&)>& should_stop) {
  const ScratchFolder folder;
  const SharedMemory<fork_server::Trace> trace;
  const SharedMemory<TargetStatus> status;
  const Descriptor input = Descriptor::in_memory();
  const Descriptor output = Descriptor::in_memory();
  std::array<int, 2> sockets{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets.data()) != 0) {
    throw HarnessError("cannot connect to a fork server: {}", errno_text());
  }
  Descriptor server_end(sockets[0]);
  const Descriptor target_end(sockets[1]);

  Command serving = server_command(coverage_build, folder.path());
  const SharedMemory<fork_server::Switches> switches;
  serving.shared_descriptors = {server_end.number(), trace.descriptor(), input.number(),
                                output.number(), switches.descriptor()};
  const Process server(serving);
  server_end = Descriptor();  // so that the target notices if the server dies

  Command fuzzing = target_command(quarry, options, stream, corpus);
  fuzzing.shared_descriptors = {target_end.number(), trace.descriptor(),    input.number(),
                                output.number(),     switches.descriptor(), status.descriptor()};
  const RunResult ended = run(fuzzing, [&] { return should_stop(status->tally); });

  GuidedResult result{status->tally, std::nullopt, status->slowest};
  const std::optional<Cases> last = try_parse_cases(status->current_input());
  if (ended.ending != Ending::Stopped) {
    if (!has_text(ended.errors, kFailureMarker) || !last) {
      throw HarnessError("the hunt target {}:\n{}", describe_ending(ended),
                         abbreviated(ended.errors, 2000));
    }
    result.suspect = last;
  } else if (last && trace->work > result.slowest.work) {
    result.slowest = {last->front(), trace->work};  // unfinished, and already the costliest
  }
  return result;
}

}  // namespace tempter
