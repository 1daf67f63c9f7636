#include "cli/report/words/program_proof_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "base/encoding.h"

namespace tempter {
namespace {

using prover::ReasonKind;

/// Each is a clause. The braces stand for the subject of the reason.
const std::map<ReasonKind, std::string_view> kReasonClauses{
    {ReasonKind::UnknownFunction, "it calls {}, which the prover does not know"},
    {ReasonKind::Unsupported, "the prover cannot follow {}"},
    {ReasonKind::NoSearch, "the prover needs a search that calls itself, and saw none"},
    {ReasonKind::UnknownSearch, "the prover cannot follow the search, as {}"},
    {ReasonKind::TooMuchWork, "the proof takes more work than the prover may do"},
    {ReasonKind::WrongOutput, "the prover cannot rule out a wrong output"},
    {ReasonKind::MissesPath, "the prover cannot rule out that the search misses a path"},
    {ReasonKind::InventsPath,
     "the prover cannot rule out that the search reports a path that is not there"},
    {ReasonKind::IllegalMove,
     "the prover cannot rule out that the search goes on from a cell that it may not enter"},
    {ReasonKind::MisreadsInput,
     "the prover cannot rule out that it reads the wrong part of the input"},
    {ReasonKind::StopsEarly, "the prover cannot rule out that it stops before the last case"},
    {ReasonKind::ExitStatus, "the prover cannot rule out an exit status other than 0"},
    {ReasonKind::WritesOutside, "it may write outside {}, after which C allows anything"},
    {ReasonKind::ReadsFarOutside, "it may read far outside {}, which can crash"},
    {ReasonKind::BadPointer, "it may use a pointer or a subscript that leads nowhere"},
    {ReasonKind::UnsetValue, "it may read {} before that has a value"},
    {ReasonKind::Overflow, "a number may overflow, be shifted too far or be divided by zero"},
    {ReasonKind::MissingReturn, "a function may end without returning a value"},
    {ReasonKind::OpenOrder,
     "the result may depend on the order of two operands, which each compiler chooses for itself"},
    {ReasonKind::CompilerMacro, "`{}` may mean something else to each compiler"},
    {ReasonKind::OtherBehaviour,
     "the real program does not behave as the prover's model of it does"},
    {ReasonKind::NoBitcode, "{}"}};

std::string reason_sentence(const prover::Reason& reason) {
  const std::string clause =
      fmt::format(fmt::runtime(kReasonClauses.at(reason.kind)), abbreviated(reason.subject, 200));
  std::vector<std::string> where;
  if (reason.line > 0) where.push_back(fmt::format("line {}", reason.line));
  if (!reason.size.empty()) where.push_back(fmt::format("on a {} maze", reason.size));
  return where.empty() ? clause : fmt::format("{} ({})", clause, fmt::join(where, ", "));
}

std::string proviso_sentence(const std::vector<prover::Proviso>& provisos) {
  std::vector<std::string> reads;
  reads.reserve(provisos.size());
  for (const auto& [line, array, is_unset] : provisos) {
    reads.push_back(
        is_unset ? fmt::format("line {} may read a part of {} that has no value", line, array)
                 : fmt::format("line {} may read outside {}", line, array));
  }
  return fmt::format("{}", fmt::join(reads, ", and "));
}

}  // namespace

std::optional<WordedProof> worded_proof(const SubmissionReport& report) {
  if (!report.proof) return std::nullopt;
  const ProgramProof& proof = *report.proof;
  if (proof.status == ProgramProof::Status::Refuted) return WordedProof{"refuted"};
  if (!proof.holds()) {
    WordedProof words{"not-proved", reason_sentence(proof.reason)};
    if (proof.reason.line > 0) words.lines = {proof.reason.line};
    words.sentences = {
        fmt::format("Not proved: {}. A verdict on it rests on the tests.", words.reason)};
    return words;
  }
  WordedProof words{proof.provisos.empty() ? "proved" : "proved-with-proviso",
                    proviso_sentence(proof.provisos)};
  std::set<int> lines;
  for (const prover::Proviso& proviso : proof.provisos) lines.insert(proviso.line);
  words.lines.assign(lines.begin(), lines.end());
  words.sentences = {
      "No legal file, of any number of cases, makes it print a wrong answer. Time and memory are "
      "only ever tested."};
  if (!lines.empty()) {
    words.sentences.push_back(
        fmt::format("The proviso: {}. The proof holds whatever such a read gives, provided that it "
                    "does not crash and that the compiler takes no advantage of it.",
                    words.reason));
  }
  return words;
}

}  // namespace tempter
