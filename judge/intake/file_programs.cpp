#include "judge/intake/file_programs.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/scan.h"
#include "judge/intake/content.h"
#include "judge/intake/excerpts.h"

namespace tempter {
namespace {

bool has_extension_among(const fs::path& name, std::string_view extensions) {
  return std::ranges::count(split(extensions, " "), extension_of(name)) > 0;
}

/// Code in these is escaped or is a tool's copy, or else it is in a language that only looks like
/// C.
bool may_hold_source(const fs::path& name) {
  return !has_extension_among(
      name,
      ".html .htm .xml .svg .json .ipynb .rtf .tex .csv .diff .patch .rej .log "
      ".i .ii .s .gcov .cmake .sh .cs .d .dart .js .ts .kt .m");
}

bool is_binary(std::string_view bytes) {
  return utf16_flavour(bytes) == nullptr && bytes.find('\0') != std::string_view::npos;
}

bool is_too_large(const fs::path& file) {
  std::error_code ignored;
  return fs::file_size(file, ignored) > std::uint64_t{limits::kMaxSourceMb} << 20;
}

Submission submission_from(const HandedFile& file, const SourceFile& whole,
                           const FoundProgram& found, const SourceKind* known) {
  Submission submission{file.name, file.file, known != nullptr ? known : found.language};
  if (known != nullptr && found.is_whole_file()) return submission;
  Origin origin{.file_name = file.name};
  if (known == nullptr) {
    origin.steps.push_back({Rescue::Kind::LanguageByContent, std::string(found.language->name)});
  }
  if (found.is_in_text) {
    origin.steps.push_back(
        {Rescue::Kind::TakenFromText,
         fmt::format("{}-{}", found.excerpt.first_line, found.excerpt.last_line())});
  }
  if (found.had_line_numbers) origin.steps.push_back({Rescue::Kind::LineNumbersRemoved});
  submission.code = whole.bytes();
  if (!found.is_whole_file()) {
    if (whole.encoding() != "UTF-8")
      origin.steps.push_back({Rescue::Kind::Converted, whole.encoding()});
    origin.whole = whole;
    origin.excerpt = found.excerpt;
    submission.code = code_of(whole, found.excerpt);
  }
  submission.origin = std::make_shared<Origin>(std::move(origin));
  return submission;
}

/// The name has two extensions, so the note says which of them was believed.
Submission with_language_noted(Submission submission, const SourceFile& whole) {
  Origin origin = submission.origin ? *submission.origin : Origin();
  if (!submission.origin) submission.code = whole.bytes();
  origin.steps.insert(origin.steps.begin(),
                      {Rescue::Kind::LanguageByName, std::string(submission.language->name)});
  submission.origin = std::make_shared<Origin>(std::move(origin));
  return submission;
}

}  // namespace

std::vector<Submission> programs_of(const HandedFile& file, const SourceKinds& kinds,
                                    const SourceKind* stated, bool is_named) {
  const SourceKind* plain = kinds.of_file(file.file);
  if (plain != nullptr && !plain->is_source) return {{file.name, file.file, plain}};
  const SourceKind* by_name = plain != nullptr ? plain : kinds.by_file_name(file.name);
  const SourceKind* known =
      stated != nullptr && (is_named || by_name == nullptr) ? stated : by_name;
  const bool must_be_program = by_name != nullptr || (stated != nullptr && is_named);
  if (!must_be_program && (is_too_large(file.file) || !may_hold_source(file.name))) return {};

  // The build says what is wrong with a source that cannot be read.
  if (must_be_program && (is_too_large(file.file) || access(file.file.c_str(), R_OK) != 0)) {
    return {{file.name, file.file, known}};
  }
  std::string bytes = read_file(file.file, limits::kMaxSourceMb);
  if (!must_be_program && is_binary(bytes)) return {};
  const SourceFile whole(std::move(bytes));
  std::vector<FoundProgram> found =
      plain != nullptr ? std::vector{stated_program(whole, kinds)} : programs_in(whole, kinds);
  if (found.empty() && must_be_program) found = {likeliest_program(whole, kinds)};
  if (found.size() > kMostProgramsInAFile) {
    throw InputError("it holds more than {} programs; split it into several files",
                     kMostProgramsInAFile);
  }

  std::vector<Submission> programs;
  for (const FoundProgram& program : found) {
    Submission submission = submission_from(file, whole, program, known);
    if (plain == nullptr && by_name != nullptr && known == by_name) {
      submission = with_language_noted(std::move(submission), whole);
    }
    if (found.size() > 1) submission.name += fmt::format("#{}", programs.size() + 1);
    programs.push_back(std::move(submission));
  }
  return programs;
}

std::string reason_for_skipping(const HandedFile& file) {
  if (has_extension_among(file.name, ".rar .gz .bz2 .xz")) {
    return "an archive that is no zip, tar or 7z; unpack it to have it checked";
  }
  if (has_extension_among(file.name, ".doc .docx .odt .pdf .rtf .png .jpg .jpeg")) {
    return "a document or a picture, from which no program can be taken";
  }
  std::error_code ignored;
  if (fs::file_size(file.file, ignored) == 0) return "an empty file";
  if (is_too_large(file.file))
    return fmt::format("not a program, or one of more than {} MB", limits::kMaxSourceMb);
  return is_binary(read_file(file.file)) ? "not a program: it has bytes that no text has"
                                         : "not a program";
}

}  // namespace tempter
