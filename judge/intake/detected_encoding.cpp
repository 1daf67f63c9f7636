#include "judge/intake/detected_encoding.h"

#include <uchardet/uchardet.h>

#include <memory>

#include "base/encoding.h"

namespace tempter {

std::string encoding_of(std::string_view bytes) {
  if (const char* utf16 = utf16_flavour(bytes)) return utf16;
  if (is_utf8(bytes)) return "UTF-8";
  if (!stated_encoding().empty()) return stated_encoding();

  // uchardet is made for prose. It needs many letters, and takes code for English.
  constexpr std::size_t kBytesOfProse = 2000;
  std::string letters;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    if (((bytes[at] | bytes[at - (at > 0 ? 1 : 0)]) & 0x80) != 0) letters += bytes[at];
  }
  while (letters.size() < kBytesOfProse) letters += letters;
  const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(),
                                                                       uchardet_delete);
  uchardet_handle_data(detector.get(), letters.data(), letters.size());
  uchardet_data_end(detector.get());
  const std::string name = uchardet_get_charset(detector.get());
  return name.empty() ? kUsualEncoding : name;
}

std::string decoded(std::string_view bytes, const std::string& encoding) {
  std::string text;
  for (const std::size_t unit = encoding.starts_with("UTF-16") ? 2 : 1;;) {
    // In pieces, as each call sets aside room for all that it is given.
    constexpr std::size_t kPieceBytes = 256;
    std::string_view piece = bytes.substr(0, kPieceBytes);
    const std::size_t size = piece.size();
    if (size == 0) return text;
    text += convert_prefix(piece, encoding.c_str());
    if (piece.size() == size) text += "\uFFFD";
    bytes.remove_prefix(piece.size() == size ? std::min(unit, size) : size - piece.size());
  }
}

}  // namespace tempter
