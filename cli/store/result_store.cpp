#include "cli/store/result_store.h"

#include <fmt/format.h>

#include <chrono>

#include "base/errors.h"
#include "cli/store/packing.h"

namespace tempter {

TEMPTER_FIELDS(Cell, row, col)
TEMPTER_FIELDS(LineChange, first, removed, added)
TEMPTER_FIELDS(ShownLine, number, text, is_marked)
TEMPTER_FIELDS(Sentence, text, level)
TEMPTER_FIELDS(CauseText, kind, lines, headline, sentences, drawing, source, input, listed_input,
               effect, is_mended)
TEMPTER_FIELDS(WordedRepair, testing, diff, changed_lines, changes, line_numbers, edits)
TEMPTER_FIELDS(DrawnCase, text, number, count, path, why_not, given, listed)
TEMPTER_FIELDS(WordedFailure, input, expected, actual, errors, drawing, drawing_without_errors,
               maze)
TEMPTER_FIELDS(WordedNote, kind, message, line, source_line, input, listed_input, fails_strict)
TEMPTER_FIELDS(WordedProof, status, reason, lines, sentences)
TEMPTER_FIELDS(AccountEntry, part, planned, run, shortfall, detail, compares_answers, is_extra)
TEMPTER_FIELDS(WordedReport, path, student, language, verdict, summary, cases, account, seconds,
               peak_bytes, share_right, compiler_message, is_own_problem, failure, unvalidated,
               cause, observations, further_causes, repair, partial_repair, remaining_failure,
               is_cause_seen, can_be_fixed, diagnosis, diagnosis_description,
               is_slow_on_wrong_parity, proof, cuts_json, remarks, notes, finding_folder)
TEMPTER_FIELDS(Finding, kind, signature, message, target, fault, submission, verdict, input,
               original, report, seed, folder)
TEMPTER_FIELDS(StoredResult, report, finding)
TEMPTER_FIELDS(StoredSummary, text, json)
TEMPTER_FIELDS(LastSeen, path, content, verdict)

namespace {

constexpr const char* kEntryExtension = ".result";
/// Another build reads this one, so its name must change if LastSeen or Verdict does.
constexpr const char* kLastSeenEntry = "last-seen-1.result";
/// Longer than a course leaves between two checks of one assignment.
constexpr std::chrono::days kUnusedEntriesLast{90};

std::string file_part(const std::string& path) { return "*/" + fs::path(path).filename().string(); }

}  // namespace

bool is_stored_result(const fs::path& file) {
  std::error_code ignored;
  try {
    return file.extension() == kEntryExtension && fs::is_regular_file(file, ignored) &&
           is_packed_as(read_file(file), file.filename().string());
  } catch (const InputError&) {
    return false;
  }
}

std::optional<StoredResult> ResultStore::find(const std::string& path,
                                              const std::string& content) const {
  for (const std::string& name : {path, file_part(path)}) {
    const std::string entry = entry_name(name, content);
    if (std::optional<StoredResult> result = unpacked<StoredResult>(bytes_of(entry), entry)) {
      result->report.path = path;
      return result;
    }
  }
  return std::nullopt;
}

void ResultStore::keep(const StoredResult& result, const std::string& content) {
  const std::string& path = result.report.path;
  const bool is_plain = !result.report.is_rejected(true);
  const std::string entry = entry_name(is_plain ? file_part(path) : path, content);
  write(entry, packed(result, entry));
}

void ResultStore::forget(const std::string& path, const std::string& content) const {
  std::error_code ignored;
  for (const std::string& name : {path, file_part(path)}) {
    fs::remove(folder_ / entry_name(name, content), ignored);
  }
}

std::optional<StoredSummary> ResultStore::find_summary() const {
  const std::string entry = entry_name("", "");
  return unpacked<StoredSummary>(bytes_of(entry), entry);
}

void ResultStore::keep_summary(const StoredSummary& summary) {
  const std::string entry = entry_name("", "");
  write(entry, packed(summary, entry));
}

std::vector<LastSeen> ResultStore::last_seen() const {
  return unpacked<std::vector<LastSeen>>(bytes_of(kLastSeenEntry), kLastSeenEntry)
      .value_or(std::vector<LastSeen>());
}

void ResultStore::keep_last_seen(const std::vector<LastSeen>& programs) {
  write(kLastSeenEntry, packed(programs, kLastSeenEntry));
}

void ResultStore::remove_long_unused() const {
  const fs::file_time_type oldest = fs::file_time_type::clock::now() - kUnusedEntriesLast;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, error)) {
    if (entry.last_write_time(error) < oldest && !error && is_stored_result(entry.path())) {
      fs::remove(entry.path(), error);
    }
  }
}

std::string ResultStore::entry_name(const std::string& name, const std::string& content) const {
  return content_hash(fmt::format("{} {} {}", settings_, content, name)) + kEntryExtension;
}

std::string ResultStore::bytes_of(const std::string& entry) const {
  const fs::path file = folder_ / entry;
  std::error_code ignored;
  if (!fs::is_regular_file(file, ignored)) return "";
  fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);
  try {
    return read_file(file);
  } catch (const InputError&) {
    return "";
  }
}

void ResultStore::write(const std::string& entry, const std::string& bytes) {
  try {
    write_file_atomically(folder_ / entry, bytes);
  } catch (const HarnessError& error) {
    if (error_.empty()) error_ = error.what();
  }
}

}  // namespace tempter
