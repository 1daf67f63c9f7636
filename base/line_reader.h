#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace tempter {

/// Gives the next block of a file, and an empty one at its end.
using ByteSource = std::function<std::string_view()>;

/// Neither takes ownership.
ByteSource bytes_of_text(std::string_view text);
ByteSource bytes_of_descriptor(int descriptor, std::string name);

/// Lines of UTF-8 from a file in UTF-8 or UTF-16 with any line ends, in constant memory.
class LineReader {
 public:
  LineReader(ByteSource source, std::string name)
      : source_(std::move(source)), name_(std::move(name)) {}

  /// The line is valid until the next call. Unicode's blanks and the BOM come as spaces.
  bool next(std::string_view& line);

  /// What has been read ahead, from the beginning of the next line. A caller that takes whole lines
  /// of ASCII from it, each ending in LF, says so with `skip`.
  std::string_view ahead() const { return std::string_view(buffer_).substr(position_); }
  void skip(std::size_t bytes, int lines) {
    position_ += bytes;
    line_number_ += lines;
    after_carriage_return_ = false;
  }

  /// Throws InputError for the line last read.
  [[noreturn]] void fail(std::string_view cause) const { fail_at(line_number_, cause); }
  [[noreturn]] void fail_at(std::uint64_t line_number, std::string_view cause) const;
  std::uint64_t line_number() const { return line_number_; }

 private:
  bool refill();
  std::string_view with_plain_blanks(std::string_view line);

  ByteSource source_;
  std::string name_;
  std::string buffer_;
  std::size_t position_ = 0;
  std::uint64_t line_number_ = 0;
  bool after_carriage_return_ = false;
  bool at_end_ = false;

  bool knows_encoding_ = false;
  const char* utf16_ = nullptr;
  std::string undecoded_;
  std::string cleaned_line_;
};

}  // namespace tempter
