#include "judge/intake/archive_reader.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <clocale>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/interrupt.h"
#include "base/limits.h"
#include "judge/intake/archive.h"
#include "judge/intake/detected_encoding.h"

namespace tempter {
namespace {

/// libarchive gives names in the encoding of the thread's locale.
class InUtf8Locale {
 public:
  InUtf8Locale() = default;
  InUtf8Locale(const InUtf8Locale&) = delete;
  InUtf8Locale& operator=(const InUtf8Locale&) = delete;
  ~InUtf8Locale() { freelocale(uselocale(before_)); }

 private:
  locale_t before_ = uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr));
};

std::string_view trouble_of(::archive* archive) {
  const char* words = archive_error_string(archive);
  return words != nullptr ? words : "it is damaged";
}

std::vector<ArchiveHeader> headers_in(ArchiveReader reader) {
  std::vector<ArchiveHeader> headers;
  while (std::optional<ArchiveHeader> header = reader.next()) headers.push_back(std::move(*header));
  return headers;
}

}  // namespace

ArchiveReader::ArchiveReader(fs::path file, std::string name, std::string encoding)
    : file_(std::move(file)), name_(std::move(name)), encoding_(std::move(encoding)) {}

void ArchiveReader::open() {
  constexpr std::size_t kBlockBytes = 1 << 16;
  archive_.reset(archive_read_new(), archive_read_free);
  entries_read_ = bytes_listed_ = 0;
  for (const auto support :
       {archive_read_support_format_zip_seekable, archive_read_support_format_7zip,
        archive_read_support_format_tar, archive_read_support_filter_gzip,
        archive_read_support_filter_bzip2, archive_read_support_filter_xz}) {
    support(archive_.get());
  }
  if (!encoding_.empty())
    archive_read_set_option(archive_.get(), nullptr, "hdrcharset", encoding_.c_str());
  if (archive_read_open_filename(archive_.get(), file_.c_str(), kBlockBytes) != ARCHIVE_OK)
    throw InputError("{}: cannot open the archive: {}", name_, trouble_of(archive_.get()));
}

std::optional<ArchiveHeader> ArchiveReader::next() {
  throw_if_interrupted();
  const InUtf8Locale locale;
  if (!archive_) open();
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(archive_.get(), &entry);
  if (status == ARCHIVE_EOF) return std::nullopt;
  if (status < ARCHIVE_WARN)
    throw InputError("{}: is damaged: {}", name_, trouble_of(archive_.get()));
  const char* name = archive_entry_pathname(entry);
  ArchiveHeader header{
      name != nullptr ? name : "", static_cast<std::uint64_t>(archive_entry_size(entry)),
      archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == nullptr,
      (archive_entry_perm(entry) & S_IXUSR) != 0};
  if (archive_entry_filetype(entry) == AE_IFDIR && !header.name.ends_with('/')) header.name += '/';

  // Only in a zip can an entry be passed over without unpacking it.
  constexpr std::uint64_t kMostBytes = std::uint64_t{limits::kMaxArchiveMb} << 20;
  if (archive_format(archive_.get()) != ARCHIVE_FORMAT_ZIP)
    bytes_listed_ += std::min(header.bytes, 2 * kMostBytes);
  if (bytes_listed_ > kMostBytes)
    throw InputError("{}: unpacks to more than the limit of {} MB", name_, limits::kMaxArchiveMb);
  if (++entries_read_ > limits::kMaxUnpackedEntries)
    throw InputError("{}: has more than the limit of {} entries", name_,
                     with_commas(limits::kMaxUnpackedEntries));
  return header;
}

std::string ArchiveReader::content_of(std::size_t index) {
  std::optional<ArchiveHeader> header = next();
  while (header && entries_read_ <= index) header = next();
  // One byte more shows an entry that is longer than it declares.
  std::string content(header.value_or(ArchiveHeader()).bytes + 1, '\0');
  const la_ssize_t size = archive_read_data(archive_.get(), content.data(), content.size());
  content.pop_back();
  if (header && size == std::ssize(content)) return content;
  const std::string cause(trouble_of(archive_.get()));
  archive_.reset();  // libarchive reads nothing more after some kinds of damage
  throw InputError("cannot be unpacked: {}", cause);
}

std::vector<ArchiveHeader> list_archive(const fs::path& file, const std::string& name) {
  std::vector<ArchiveHeader> headers = headers_in({file, name});
  // Windows writes names in the local code page, and does not say which that is.
  std::string foreign;
  for (const ArchiveHeader& header : headers)
    foreign += is_utf8(header.name) ? "" : header.name + "\n";
  const std::string encoding = foreign.empty() ? stated_encoding() : encoding_of(foreign);
  const std::vector<ArchiveHeader> converted =
      encoding.empty() ? headers : headers_in({file, name, encoding});
  for (std::size_t index = 0; index < headers.size(); ++index) {
    std::string& path = headers[index].name;
    if (!converted.at(index).name.empty()) path = converted[index].name;
    std::ranges::replace(path, '\\', '/');
    while (path.starts_with("./") && path != "./") path.erase(0, 2);
  }
  return headers;
}

void write_zip(const fs::path& archive, const std::map<std::string, std::string>& files) {
  const InUtf8Locale locale;
  const std::shared_ptr<::archive> zip(archive_write_new(), archive_write_free);
  const auto require = [&](bool succeeded) {
    if (!succeeded)
      throw HarnessError("{}: cannot write: {}", archive.string(), trouble_of(zip.get()));
  };
  archive_write_set_format_zip(zip.get());
  require(archive_write_open_filename(zip.get(), archive.c_str()) == ARCHIVE_OK);
  for (const auto& [name, content] : files) {
    const std::shared_ptr<archive_entry> entry(archive_entry_new(), archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    archive_entry_set_size(entry.get(), std::ssize(content));
    require(archive_write_header(zip.get(), entry.get()) == ARCHIVE_OK &&
            archive_write_data(zip.get(), content.data(), content.size()) == std::ssize(content));
  }
  require(archive_write_close(zip.get()) == ARCHIVE_OK);
}

}  // namespace tempter
