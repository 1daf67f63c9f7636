#include "base/store/output_folder.h"

#include <fcntl.h>
#include <sys/file.h>

#include <cassert>
#include <regex>

#include "base/errors.h"
#include "base/store/finding.h"

namespace tempter {

fs::path corpus_folder(const fs::path& out, std::string_view target) {
  return out / (target == kSolversTarget ? "corpus" : fmt::format("{}-corpus", target));
}

bool is_stored_input(const fs::path& file) {
  // Tempter's hash or libFuzzer's, or in pending/ a target with a hash or with numbers.
  static const std::regex names(fmt::format("[0-9a-f]{{16}}|[0-9a-f]{{40}}|({}|{})(-[0-9a-f]+)+",
                                            kSolversTarget, kParserTarget));
  return std::regex_match(file.filename().string(), names);
}

std::vector<fs::path> stored_inputs(const fs::path& folder) {
  std::vector<fs::path> files = files_below(folder);
  std::erase_if(files, [&](const fs::path& file) {
    return file != folder / file.filename() || !is_stored_input(file);
  });
  return files;
}

void add_to_corpus(const fs::path& corpus, std::string_view input) {
  const fs::path file = corpus / content_hash(input);
  assert(is_stored_input(file));
  std::error_code ignored;
  if (fs::file_size(file, ignored) != input.size()) write_file(file, input);
}

void remove_from_corpus(const fs::path& corpus, std::string_view input) {
  std::error_code ignored;
  for (const fs::path& file : stored_inputs(corpus)) {
    if (fs::file_size(file, ignored) == input.size() && read_file(file) == input) {
      fs::remove(file, ignored);
    }
  }
}

Descriptor lock_output(const fs::path& out, std::string_view name) {
  assert(!name.empty() && name.find('/') == std::string_view::npos);
  std::error_code ignored;
  if (fs::exists(out, ignored) && !fs::is_directory(out, ignored)) {
    throw InputError("{}: is a file, and --out needs a folder", out.string());
  }
  make_folders(out);
  const fs::path path = out / fmt::format(".{}.lock", name);
  Descriptor lock(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!lock) throw HarnessError("{}: cannot write: {}", out.string(), errno_text());
  if (flock(lock.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError("{}: is in use by another {}; wait for it, or choose another --out",
                     out.string(), name);
  }
  return lock;
}

}  // namespace tempter
