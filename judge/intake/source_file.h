// A source file as it was handed in, read line by line in such a way that it can be written back.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tempter {

class SourceFile {
 public:
  struct Line {
    /// In UTF-8, without its end.
    std::string text;
    /// "\n", "\r\n" or "\r". Empty for a last line that has none.
    std::string end;
    /// `text` as the file has it.
    std::string bytes;
  };

  SourceFile() = default;
  explicit SourceFile(std::string bytes);

  const std::string& bytes() const { return bytes_; }
  /// As iconv names it.
  const std::string& encoding() const { return encoding_; }
  bool is_utf16() const { return encoding_.starts_with("UTF-16"); }
  const std::vector<Line>& lines() const { return lines_; }
  /// In UTF-8, with its indentation. Lines count from 1, and one that does not exist is empty.
  std::string_view line(int number) const;
  /// All of it in UTF-8, with "\n" for every line end and no byte order mark.
  std::string text() const;
  /// The same, less a comment that names the encoding which the text no longer has.
  std::string text_to_build() const;

  /// The bytes of a file like this one that has `lines`. Their ends are written as they are.
  std::string bytes_with(const std::vector<Line>& lines) const;
  /// Nothing if this file's encoding lacks one of the characters.
  std::optional<std::string> encoded(std::string_view text) const;

 private:
  std::string bytes_;
  std::string encoding_ = "UTF-8";
  bool has_byte_order_mark_ = false;
  /// DOS editors end a file with Ctrl-Z.
  bool has_end_mark_ = false;
  std::vector<Line> lines_;
};

}  // namespace tempter
