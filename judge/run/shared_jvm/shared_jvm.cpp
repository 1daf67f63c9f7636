// Batch.java reads a line with the main class, and then each input after a line with its size. For
// each it writes a line with the milliseconds, a line with the size of the output, and the output.
#include "judge/run/shared_jvm/shared_jvm.h"

#include <fmt/core.h>

#include <charconv>

#include "judge/languages/java/java_tools.h"

namespace tempter {
namespace {

constexpr std::size_t kBytesBeforeAReply = 20;
constexpr std::size_t kInputsWorthSharing = 2;

std::optional<std::size_t> take_number_line(std::string_view& text) {
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  if (error != std::errc() || !text.starts_with('\n')) return std::nullopt;
  text.remove_prefix(1);
  return number;
}

std::vector<SharedJvm::Run> runs_in(std::string_view replies, std::size_t most) {
  std::vector<SharedJvm::Run> runs;
  while (runs.size() < most) {
    const std::optional<std::size_t> milliseconds = take_number_line(replies);
    const std::optional<std::size_t> size = take_number_line(replies);
    if (!milliseconds || !size || *size > replies.size()) break;
    runs.push_back(
        {std::string(replies.substr(0, *size)), static_cast<double>(*milliseconds) / 1000});
    replies.remove_prefix(*size);
  }
  return runs;
}

std::unique_ptr<Program> build_batch(const Program& program) {
  const std::optional<fs::path> classes = batch_classes(program.options().sandbox);
  // Without it there are fresh processes, which are only slower.
  return classes ? program.with_classes(*classes, "tempter_batch.Batch") : nullptr;
}

}  // namespace

std::vector<std::optional<SharedJvm::Run>> SharedJvm::run(
    const std::vector<std::string_view>& inputs, double cpu_seconds,
    std::size_t expected_output_bytes) const {
  std::vector<std::string_view> unseen;
  std::unique_lock lock(mutex_);
  for (const std::string_view input : inputs) {
    if (!finished_.contains(content_hash(input))) unseen.push_back(input);
  }
  if (unseen.size() >= kInputsWorthSharing) {
    lock.unlock();
    std::vector<Run> runs = run_together(unseen, cpu_seconds, expected_output_bytes);
    lock.lock();
    for (std::size_t index = 0; index < runs.size(); ++index) {
      finished_[content_hash(unseen[index])] = std::move(runs[index]);
    }
  }
  std::vector<std::optional<Run>> runs;
  for (const std::string_view input : inputs) {
    const auto found = finished_.find(content_hash(input));
    runs.push_back(found == finished_.end() ? std::nullopt : std::optional(found->second));
  }
  return runs;
}

std::vector<SharedJvm::Run> SharedJvm::run_together(const std::vector<std::string_view>& inputs,
                                                    double cpu_seconds,
                                                    std::size_t expected_output_bytes) const {
  std::call_once(built_, [&] { batch_ = build_batch(program_); });
  if (!batch_ || is_unsuited_) return {};
  std::string request = program_.recipe().entry + "\n";
  for (const std::string_view input : inputs) request += fmt::format("{}\n{}", input.size(), input);
  const RunResult result =
      batch_->run(request, cpu_seconds, expected_output_bytes + kBytesBeforeAReply * inputs.size());
  if (result.peak_bytes > program_.memory_limit()) return {};
  std::vector<Run> runs = runs_in(result.output, inputs.size());
  if (runs.empty() && result.ending == Ending::Exited) is_unsuited_ = true;
  return runs;
}

}  // namespace tempter
