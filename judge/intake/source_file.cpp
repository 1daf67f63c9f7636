#include "judge/intake/source_file.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/scan.h"
#include "judge/intake/detected_encoding.h"

namespace tempter {
namespace {

constexpr std::string_view kByteOrderMark = "\uFEFF";
constexpr std::string_view kEndOfFileMark = "\x1A";

/// Removes the first line from `text`, and returns it and its end.
std::pair<std::string_view, std::string_view> take_source_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  const std::string_view end = text.substr(0, text.starts_with("\r\n") ? 2 : 1);
  text.remove_prefix(end.size());
  return {line, end};
}

}  // namespace

SourceFile::SourceFile(std::string bytes)
    : bytes_(std::move(bytes)), encoding_(encoding_of(bytes_)) {
  const std::string whole = encoding_ == "UTF-8" ? bytes_ : decoded(bytes_, encoding_);
  std::string_view rest = whole;
  has_byte_order_mark_ = rest.starts_with(kByteOrderMark);
  if (has_byte_order_mark_) rest.remove_prefix(kByteOrderMark.size());
  has_end_mark_ = rest.ends_with(kEndOfFileMark);
  if (has_end_mark_) rest.remove_suffix(kEndOfFileMark.size());

  // Big5 writes some characters in two ways, so the bytes are kept and not made again. In all but
  // UTF-16, a byte that looks like a line end is one.
  std::string_view raw = bytes_;
  if (has_end_mark_) raw.remove_suffix(kEndOfFileMark.size());
  const bool is_unicode = encoding_.starts_with("UTF");
  while (!rest.empty()) {
    const auto [text, end] = take_source_line(rest);
    lines_.push_back(
        {std::string(text), std::string(end),
         is_unicode ? encoded(text).value_or("") : std::string(take_source_line(raw).first)});
  }
}

std::string_view SourceFile::line(int number) const {
  if (number < 1 || number > std::ssize(lines_)) return {};
  return lines_[static_cast<std::size_t>(number) - 1].text;
}

std::string SourceFile::text() const {
  std::string whole;
  for (const Line& line : lines_) whole.append(line.text).append(line.end.empty() ? "" : "\n");
  return whole;
}

std::string SourceFile::text_to_build() const {
  std::string source = text();
  if (encoding_ == "UTF-8") return source;
  // Where a character of two bytes was taken for two, its second half must not join the next line
  // to a comment.
  for (std::size_t at = 1; (at = source.find("\\\n", at)) != std::string::npos; ++at) {
    if ((source[at - 1] & 0x80) != 0) source[at] = ' ';
  }
  const std::size_t end = std::min(source.find('\n', source.find('\n') + 1), source.size());
  for (const char* declaration : {"coding:", "coding="}) {
    const std::size_t at = source.find(declaration);
    if (at < end && source.rfind('#', at) != std::string::npos) source[at + 6] = ' ';
  }
  return source;
}

std::string SourceFile::bytes_with(const std::vector<Line>& lines) const {
  const auto mark = [&](std::string_view text) { return encoded(text).value_or(""); };
  std::string whole = has_byte_order_mark_ ? mark(kByteOrderMark) : "";
  for (const Line& line : lines) whole.append(line.bytes).append(mark(line.end));
  return has_end_mark_ ? whole + mark(kEndOfFileMark) : whole;
}

std::optional<std::string> SourceFile::encoded(std::string_view text) const {
  if (encoding_ == "UTF-8") return std::string(text);
  return has_text(text, "\uFFFD") && !is_utf16() ? std::nullopt
                                                 : from_utf8(text, encoding_.c_str());
}

}  // namespace tempter
