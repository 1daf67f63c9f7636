#include "judge/languages/c_family/c_sources.h"

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "base/encoding.h"
#include "judge/intake/content.h"
#include "judge/intake/source_code.h"

namespace tempter {
namespace {

std::string plain_stem(const CFile& file) {
  return lower_case(fs::path(file.handed.name).stem().string());
}

/// A source that defines names which the project lacks.
struct CSourceOffer {
  const CFile* source = nullptr;
  std::set<std::string> names;
  bool is_named_after_header = false;

  /// Nothing shows which of the two was meant.
  bool ties_with(const CSourceOffer& other) const {
    return !is_named_after_header && names == other.names && source->source != other.source->source;
  }
};

class CSourceChooser {
 public:
  CSourceChooser(const CFiles& files, const CSearchPath& search_path)
      : files_(files), search_path_(search_path) {}

  std::optional<CFile> choose() const {
    const std::set<std::string> missing = missing_names();
    if (missing.empty()) return std::nullopt;
    const Neighbours near = neighbours();
    std::vector<CSourceOffer> offers;
    for (const CFile& source : near.sources) {
      CSourceOffer offer{&source, {}, is_named_after_header(source)};
      for (const std::string& name : source.links.defined) {
        if (missing.contains(name)) offer.names.insert(name);
      }
      if (!offer.names.empty() && may_take(offer, near.programs))
        offers.push_back(std::move(offer));
    }
    if (offers.empty()) return std::nullopt;
    const CSourceOffer& best =
        *std::ranges::max_element(offers, {}, &CSourceOffer::is_named_after_header);
    if (std::ranges::any_of(offers,
                            [&](const CSourceOffer& other) { return best.ties_with(other); }))
      return std::nullopt;
    return *best.source;
  }

 private:
  bool is_defined(const std::string& name) const {
    return std::ranges::any_of(
        files_, [&](const CFile& file) { return file.links.defined.contains(name); });
  }

  /// A prototype that the main file declares and never uses asks for nothing.
  std::set<std::string> missing_names() const {
    std::set<std::string> missing;
    const std::string main_code = bare_code(files_[0].source);
    for (const CFile& file : files_) {
      for (const std::string& name : file.links.declared) {
        const bool is_idle = &file == &files_.front() &&
                             find_word(main_code, word_before(name, name.size())).size() < 2;
        if (!is_idle && !is_defined(name)) missing.insert(name);
      }
    }
    return missing;
  }

  bool shares_a_header(const CFile& source) const {
    const fs::path name = source.handed.name;
    return std::ranges::any_of(source.links.includes, [&](const QuotedInclude& include) {
      const std::optional<HandedFile> header =
          search_path_.included_file(name.parent_path(), include.name);
      return header && find_c_file(files_, *header) != nullptr;
    });
  }

  bool is_named_after_header(const CFile& source) const {
    return std::ranges::any_of(files_, [&](const CFile& file) {
      return is_c_header(file.handed.name) && plain_stem(file) == plain_stem(source);
    });
  }

  /// Such as an older copy of a source that has joined.
  bool repeats_a_part(const CFile& source) const {
    const auto repeated = std::ranges::count_if(source.links.defined, [&](const std::string& name) {
      return std::ranges::any_of(files_, [&](const CFile& file) {
        return file.is_compiled && file.links.defined.contains(name);
      });
    });
    return 2 * static_cast<std::size_t>(repeated) >= source.links.defined.size();
  }

  /// Where the folder has other programs, a source must share a header with this one.
  bool may_take(const CSourceOffer& offer, const std::vector<CFile>& programs) const {
    const CFile& source = *offer.source;
    if (!offer.is_named_after_header && (source.handed.may_be_anyones || repeats_a_part(source))) {
      return false;
    }
    const auto is_in_main = [&](const std::string& name) {
      return !name.starts_with("::") && files_[0].links.defined.contains(name);
    };
    return shares_a_header(source) ||
           (programs.empty() && std::ranges::none_of(source.links.defined, is_in_main));
  }

  struct Neighbours {
    std::vector<CFile> programs;
    std::vector<CFile> sources;
  };

  Neighbours neighbours() const {
    std::set<fs::path> folders(search_path_.folders().begin(), search_path_.folders().end());
    for (const CFile& file : files_) folders.insert(fs::path(file.handed.name).parent_path());
    Neighbours near;
    for (const fs::path& folder : folders) {
      for (const HandedFile& file : search_path_.files_in(folder)) {
        if (!is_c_source(file.name) || find_c_file(files_, file) != nullptr) continue;
        CFile read = read_c_file(file);
        const bool is_program = defines_main(bare_code(read.source));
        (is_program ? near.programs : near.sources).push_back(std::move(read));
      }
    }
    return near;
  }

  const CFiles& files_;
  const CSearchPath& search_path_;
};

}  // namespace

std::optional<CFile> missing_c_source(const CFiles& files, const CSearchPath& search_path) {
  return CSourceChooser(files, search_path).choose();
}

}  // namespace tempter
