#include "judge/intake/source_kind.h"

#include <elf.h>
#include <unistd.h>

#include <algorithm>

#include "base/encoding.h"
#include "base/scan.h"

namespace tempter {
namespace {

template <class Test>
const SourceKind* first_kind(const std::vector<const SourceKind*>& kinds, const Test& fits) {
  const auto found =
      std::ranges::find_if(kinds, [&](const SourceKind* kind) { return fits(*kind); });
  return found == kinds.end() ? nullptr : *found;
}

}  // namespace

const SourceKind* SourceKinds::named(std::string_view name) const {
  const std::string wanted = lower_case(name);
  const SourceKind* kind =
      first_kind(all, [&](const SourceKind& each) { return lower_case(each.name) == wanted; });
  return kind != nullptr ? kind : with_extension("." + wanted);
}

const SourceKind* SourceKinds::with_extension(std::string_view extension) const {
  return first_kind(all, [&](const SourceKind& kind) {
    return std::ranges::count(kind.extensions, extension) > 0;
  });
}

const SourceKind* SourceKinds::by_file_name(const fs::path& name) const {
  std::string extension = extension_of(name);
  if (extension == ".txt" || extension == ".bak" || extension == ".orig")
    extension = extension_of(name.stem());
  if (extension.ends_with('~')) extension.pop_back();
  return with_extension(extension);
}

const SourceKind* SourceKinds::of_file(const fs::path& file) const {
  const std::string extension = extension_of(file);
  const SourceKind* named = with_extension(extension);
  // A script's first line may choose among the interpreters of its language.
  if (named != nullptr &&
      (named->interpreter.empty() || access(file.c_str(), R_OK) != 0 || !fs::is_regular_file(file)))
    return named;
  const std::string beginning = open_for_reading(file).content(256);
  const std::string_view first_line = std::string_view(beginning).substr(0, beginning.find('\n'));
  const auto is_interpreted_by = [&](const SourceKind& kind) {
    return first_line.starts_with("#!") && !kind.interpreter.empty() &&
           has_text(first_line, kind.interpreter);
  };
  if (const SourceKind* kind = first_kind(all, is_interpreted_by)) return kind;
  if (named != nullptr) return named;
  const bool is_script = first_line.starts_with("#!") && access(file.c_str(), X_OK) == 0;
  const bool is_binary = beginning.starts_with(ELFMAG) && beginning.size() > EI_NIDENT &&
                         (beginning[EI_NIDENT] == ET_EXEC || beginning[EI_NIDENT] == ET_DYN) &&
                         extension != ".so";
  return first_kind(
      all, [&](const SourceKind& kind) { return !kind.is_source && (is_script || is_binary); });
}

const SourceKind* SourceKinds::by_content(std::string_view code) const {
  return first_kind(
      all, [&](const SourceKind& kind) { return kind.is_source && kind.is_program(code); });
}

}  // namespace tempter
