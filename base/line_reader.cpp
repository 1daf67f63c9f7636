#include "base/line_reader.h"

#include <unistd.h>

#include <utility>

#include "base/descriptor.h"
#include "base/encoding.h"
#include "base/errors.h"
#include "base/interrupt.h"
#include "base/limits.h"
#include "base/scan.h"

namespace tempter {
namespace {

constexpr std::size_t kBlockBytes = 1 << 16;

}  // namespace

ByteSource bytes_of_text(std::string_view text) {
  return [text]() mutable {
    const std::string_view block = text.substr(0, kBlockBytes);
    text.remove_prefix(block.size());
    return block;
  };
}

ByteSource bytes_of_descriptor(int descriptor, std::string name) {
  return [descriptor, name = std::move(name), block = std::string(kBlockBytes, '\0')]() mutable {
    const ssize_t count = read(descriptor, block.data(), block.size());
    throw_if_interrupted();
    if (count < 0) throw InputError("{}: cannot read: {}", name, errno_text());
    return std::string_view(block.data(), count);
  };
}

void LineReader::fail_at(std::uint64_t line_number, std::string_view cause) const {
  throw InputError("{}:{}: {}", name_, line_number, cause);
}

bool LineReader::refill() {
  if (at_end_) return false;
  buffer_.erase(0, std::exchange(position_, 0));
  do {
    const std::string_view block = source_();
    at_end_ = block.empty();
    (knows_encoding_ && utf16_ == nullptr ? buffer_ : undecoded_) += block;
  } while (!knows_encoding_ && undecoded_.size() < 4 && !at_end_);
  if (!std::exchange(knows_encoding_, true)) utf16_ = utf16_flavour(undecoded_);

  if (utf16_ == nullptr) {
    buffer_ += undecoded_;
    undecoded_.clear();
    return true;
  }
  std::string_view rest = undecoded_;
  buffer_ += convert_prefix(rest, utf16_);
  if (rest.size() >= 4 || (at_end_ && !rest.empty())) {
    // The parser reports the replacement character, on the line where the damage is.
    buffer_ += "\uFFFD";
    at_end_ = true;
  }
  undecoded_.erase(0, undecoded_.size() - rest.size());
  return true;
}

std::string_view LineReader::with_plain_blanks(std::string_view line) {
  cleaned_line_ = line;
  const std::string_view latin1_blank = is_utf8(line) ? "\u00A0" : "\xA0";
  for (const std::string_view blank :
       {{"\uFEFF"}, {"\u00A0"}, {"\u3000"}, {"\u200B"}, {"\u202F"}, latin1_blank}) {
    replace_all(cleaned_line_, blank, " ");
  }
  return cleaned_line_;
}

bool LineReader::next(std::string_view& line) {
  for (;;) {
    if (after_carriage_return_ && position_ < buffer_.size()) {
      after_carriage_return_ = false;
      if (buffer_[position_] == '\n') ++position_;
    }
    const char* const begin = buffer_.data() + position_;
    const char* const limit = buffer_.data() + buffer_.size();
    const char* end = begin;
    int all_bits = 0;
    for (; end < limit && *end != '\n' && *end != '\r'; ++end) all_bits |= *end;
    if (end - begin > limits::kMaxLineBytes) {
      fail_at(line_number_ + 1,
              fmt::format("the line is longer than {} bytes", limits::kMaxLineBytes));
    }
    if (end == limit) {
      if (refill()) continue;
      if (end == begin) return false;
    }
    line = {begin, end};
    position_ += line.size() + (end < limit ? 1 : 0);
    after_carriage_return_ = *end == '\r';
    ++line_number_;
    if ((all_bits & 0x80) != 0) line = with_plain_blanks(line);
    return true;
  }
}

}  // namespace tempter
