// How Tempter and its helper `tempter-prove` talk. The helper reads LLVM bitcode and prints one
// line of JSON; it exits with 0 whenever it did, whatever the outcome.
//
//     tempter-prove prove BITCODE [WORK]     prints an Outcome
//     tempter-prove run BITCODE INPUT...     prints a list with one ConcreteRun for each input file
#pragma once

#include <array>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <string_view>

#include "judge/maze/proof/engine/outcome.h"

namespace tempter::prover {

inline constexpr std::string_view kHelper = "tempter-prove";
inline constexpr std::string_view kProveCommand = "prove";
inline constexpr std::string_view kRunCommand = "run";

/// What clang needs besides the source, its language, the judge's macros and `-o`. The compiler is
/// TEMPTER_PROVER_CLANG, which the build defines, as the helper reads only its own LLVM's bitcode.
inline constexpr std::array<std::string_view, 10> kClangFlags{
    "-c", "-emit-llvm", "-O0", "-w", "-gline-tables-only", "-fno-exceptions",
    "-fno-discard-value-names", "-ffp-contract=off",
    // This marks where each local begins and ends, and adds nothing else.
    "-Xclang", "-fsanitize-address-use-after-scope"};

/// The work after which a proof gives up: nodes of decision diagrams and interpreted instructions.
inline constexpr std::int64_t kDefaultWork = 150'000'000;

NLOHMANN_JSON_SERIALIZE_ENUM(Status, {{Status::NotProved, "not-proved"},
                                      {Status::ProvedWithProviso, "proved-with-proviso"},
                                      {Status::Proved, "proved"}})
NLOHMANN_JSON_SERIALIZE_ENUM(ReasonKind, {{ReasonKind::None, "none"},
                                          {ReasonKind::UnknownFunction, "unknown-function"},
                                          {ReasonKind::Unsupported, "unsupported"},
                                          {ReasonKind::NoSearch, "no-search"},
                                          {ReasonKind::UnknownSearch, "unknown-search"},
                                          {ReasonKind::TooMuchWork, "too-much-work"},
                                          {ReasonKind::WrongOutput, "wrong-output"},
                                          {ReasonKind::MissesPath, "misses-path"},
                                          {ReasonKind::InventsPath, "invents-path"},
                                          {ReasonKind::IllegalMove, "illegal-move"},
                                          {ReasonKind::MisreadsInput, "misreads-input"},
                                          {ReasonKind::StopsEarly, "stops-early"},
                                          {ReasonKind::ExitStatus, "exit-status"},
                                          {ReasonKind::Endless, "endless"},
                                          {ReasonKind::WritesOutside, "writes-outside"},
                                          {ReasonKind::ReadsFarOutside, "reads-far-outside"},
                                          {ReasonKind::BadPointer, "bad-pointer"},
                                          {ReasonKind::UnsetValue, "unset-value"},
                                          {ReasonKind::Overflow, "overflow"},
                                          {ReasonKind::DividesByZero, "divides-by-zero"},
                                          {ReasonKind::MissingReturn, "missing-return"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Reason, kind, values, lines)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Proviso, line, array, is_unset)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outcome, status, reason, provisos, candidates, work, statistics)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ConcreteRun, output, stopped)

}  // namespace tempter::prover
