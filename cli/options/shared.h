// The options that several commands have, and what they mean.
#pragma once

#include "base/progress.h"
#include "base/shard.h"
#include "cli/options/arguments.h"
#include "judge/languages/languages.h"
#include "judge/run/verdict.h"
#include "solvers/faults/catalogue.h"
#include "solvers/limits.h"
#include "solvers/registry.h"

namespace tempter::option {

std::vector<Choice> fault_choices();
std::vector<Choice> solver_choices();
std::vector<Choice> language_choices();

inline bool is_junit_report(std::string_view content) {
  return content.find("\n<testsuites name=\"tempter.") != std::string_view::npos;
}

inline constexpr Option kJobs{"jobs", "J", "how many things to do at once (default: one a core)"};
inline constexpr Option kSeed{"seed", "N", "the same seed gives the same cases", "0"};
inline const Option kMaxSide{"max-side", "N",
                             table_text("the longest side to generate, up to {}", limits::kMaxSide),
                             table_text("{}", limits::kMaxLegalSide)};
/// For the commands that read input and generate none.
inline const Option kMaxSideAllowed = kMaxSide.saying(
    table_text("the longest side to allow, up to {}", limits::kMaxSide), kMaxSide.fallback);
inline constexpr Option kOut{.name = "out",
                             .value = "DIR",
                             .help = "where results are stored",
                             .fallback = "tempter-out",
                             .writes = Writes::Folder};
inline constexpr Option kTime{"time", "S",
                              "also hunt for this many seconds in each program that passes"};
inline constexpr Option kShard{"shard", "I/N", "do part I of N, counting from 1", "1/1"};
inline constexpr Option kInject{"inject", "FAULT", "add a broken solver from `tempter faults`", "",
                                fault_choices};
inline constexpr Option kSolver{"solver", "NAME", "use this solver alone", "", solver_choices};
inline constexpr Option kSubmission{"submission", "FILE",
                                    "run this program in place of the solvers"};
inline constexpr Option kInclude{
    .name = "include",
    .value = "DIR",
    .help = "headers, sources or modules that every program may use; may be repeated",
    .repeats = true};
inline constexpr Option kCxxFlags{"cxxflags", "TEXT",
                                  "more flags for C and C++, such as -std=c++23"};
inline constexpr Option kFileIo{"file-io", "NAME", "programs read NAME.in and write NAME.out"};
inline constexpr Option kLanguage{
    "language", "NAME", "a submission's language, in place of what its name or content says", "",
    language_choices};
inline constexpr Option kEncoding{"encoding", "NAME",
                                  "the encoding of sources and of names in archives, where it is "
                                  "not Unicode (default: detected)"};
inline const Option kTimeLimit{"time-limit", "SECONDS", "a submission's CPU time",
                               table_text("{:g}", limits::kTimeLimitSeconds)};
inline const Option kMemoryLimit{"memory-limit", "MB", "a submission's memory",
                                 table_text("{}", limits::kMemoryLimitMb)};
inline constexpr Option kNoSandbox{"no-sandbox", "", "run submissions with all of your rights"};
inline constexpr Option kStrict{"strict", "",
                                "also reject undefined-behaviour, whitespace and incomplete notes"};
inline constexpr Option kJson{"json", "", "print one JSON object in place of text"};
inline constexpr Option kJunit{.name = "junit",
                               .value = "FILE",
                               .help = "also write a JUnit report",
                               .writes = Writes::Report,
                               .is_earlier_report = is_junit_report};

int jobs(const Arguments& arguments);
std::uint64_t seed(const Arguments& arguments);
int max_side(const Arguments& arguments);
/// Zero if there is no --time and no default for it.
double time(const Arguments& arguments);
Shard shard(const Arguments& arguments);
/// Null if none is named.
const Fault* fault(const Arguments& arguments);
const SolverEntry* solver(const Arguments& arguments);
IntakeOptions intake(const Arguments& arguments);
/// The value of an option, split as a shell would.
std::vector<std::string> words_of(const Option& option, const std::string& text);
JudgeOptions judge(const Arguments& arguments);

/// The options that a `replay` must repeat to judge a program alike.
std::string judge_flags(const Arguments& arguments);

/// The report's last line: the seed, and the command that runs the same cases again.
std::string reproduction(const Arguments& arguments, std::uint64_t seed);

}  // namespace tempter::option
