#include "judge/explain/causes/exception.h"

#include <algorithm>
#include <charconv>

#include "base/encoding.h"
#include "base/scan.h"

namespace tempter {
namespace {

/// What follows the last `marker`, or all of `text`.
std::string_view after_last(std::string_view text, std::string_view marker) {
  const std::size_t at = text.rfind(marker);
  return at == std::string_view::npos ? text : text.substr(at + marker.size());
}

/// The number after each `marker`, in order.
std::vector<int> numbers_after(std::string_view text, const std::string& marker) {
  std::vector<int> numbers;
  while (!(text = after(text, marker)).empty()) {
    int number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    if (number > 0) numbers.push_back(number);
  }
  return numbers;
}

/// `heading` is "java.lang.Error: message", with or without the message.
std::optional<UncaughtException> exception_from(std::string_view heading,
                                                const std::vector<int>& frames) {
  constexpr std::size_t kShownBytes = 160;
  if (frames.empty()) return std::nullopt;
  UncaughtException thrown;
  thrown.type = abbreviated(after_last(trimmed(take_until(heading, ":")), "."), kShownBytes);
  thrown.message = abbreviated(trimmed(heading), kShownBytes);
  for (const int line : frames) {
    if (std::ranges::count(thrown.lines, line) == 0) thrown.lines.push_back(line);
  }
  return thrown;
}

std::optional<UncaughtException> java_exception(std::string_view errors, const std::string& file) {
  constexpr std::string_view kOpening = "Exception in thread \"";
  if (!has_text(errors, kOpening)) return std::nullopt;
  // An exception in a static initialiser comes wrapped in another.
  std::string_view trace = after_last(after(after_last(errors, kOpening), "\" "), "\nCaused by: ");
  const std::string_view heading = take_until(trace, "\n");
  return exception_from(heading, numbers_after(trace, "(" + file + ":"));
}

std::optional<UncaughtException> python_exception(std::string_view errors,
                                                  const std::string& file) {
  constexpr std::string_view kOpening = "Traceback (most recent call last):\n";
  if (!has_text(errors, kOpening)) return std::nullopt;
  const std::string_view trace = after_last(errors, kOpening);
  std::vector<int> frames = numbers_after(trace, "File \"" + file + "\", line ");
  std::ranges::reverse(frames);
  // The frames are indented, and the exception is not.
  for (const std::string_view line : split(trace, "\n")) {
    if (!line.starts_with(' ')) return exception_from(line, frames);
  }
  return std::nullopt;
}

}  // namespace

std::optional<UncaughtException> find_exception(const FailingRun& failing) {
  const RunResult& result = failing.result();
  if (result.ending != Ending::Exited || result.code == 0) return std::nullopt;
  const std::string file = failing.program().name_in_errors();
  if (failing.outline().syntax() == Syntax::Java) return java_exception(result.errors, file);
  if (failing.outline().syntax() == Syntax::Python) return python_exception(result.errors, file);
  return std::nullopt;
}

}  // namespace tempter
