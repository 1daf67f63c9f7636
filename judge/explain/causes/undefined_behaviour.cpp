// Tries a `return` at the end of a function, a larger array, and a wider integer.
#include <fmt/format.h>

#include <algorithm>

#include "base/scan.h"
#include "judge/explain/causes/explainers.h"
#include "judge/explain/outline/queries.h"
#include "judge/explain/repair/edits/widening.h"

namespace tempter {
namespace {

bool may_end_without_value(const Node& node) {
  if (!node.is(NodeKind::Function) || node.text.empty() || node.text == "main") return false;
  const Node& body = body_of(node);
  return node.type.is_whole() && body.is(NodeKind::Block) && body.has_own_text &&
         (body.children.empty() || !body.children.back()->is(NodeKind::Return));
}

std::string arrival_note(const Node& function) {
  return fmt::format("tempter-end-{};", function.id);
}

/// The arrays of a written size that `line` names.
std::vector<const Variable*> sized_arrays_on(const Outline& outline, int line) {
  std::vector<const Variable*> arrays;
  for (const Variable& variable : outline.variables()) {
    const std::vector<const Node*>& parts = variable.declaration->children;
    if (variable.storage != Storage::Parameter && parts.size() > 1 &&
        std::ranges::count(variable.uses, line, &Node::line) > 0 &&
        std::all_of(parts.begin() + 1, parts.end(), std::mem_fn(&Node::has_own_text))) {
      arrays.push_back(&variable);
    }
  }
  return arrays;
}

}  // namespace

bool may_be_undefined(const FailingRun& failing) {
  constexpr int kRepeats = 8;
  if (!failing.sanitizer_report()) return false;
  for (int repeat = 0; repeat < kRepeats && !is_stopped_by_limit(failing.result()); ++repeat) {
    if (failing.is_cured(failing.run(failing.program(), failing.test()))) return false;
  }
  return true;
}

std::optional<Evidence> find_missing_return(const FailingRun& failing) {
  const Outline& outline = failing.outline();
  // C allows it, so long as the value is not used.
  if (!outline.rules().missing_return_is_undefined) return std::nullopt;
  std::vector<const Node*> functions;
  std::vector<Rewrite> rewrites;
  for (const Node& node : outline.nodes()) {
    if (!may_end_without_value(node)) continue;
    const std::size_t brace = body_of(node).range.end - 1;
    const std::string note = arrival_note(node);
    functions.push_back(&node);
    rewrites.push_back({{brace, brace},
                        fmt::format(R"({} tempter_write(2, "{}", {}); return {{}};)",
                                    kWriteDeclaration, note, note.size())});
  }
  const auto returning = functions.empty() ? nullptr : failing.rewritten(std::move(rewrites));
  if (!returning) return std::nullopt;
  const RunResult run = failing.run(*returning, failing.test());
  if (!failing.is_cured(run)) return std::nullopt;
  for (const Node* function : functions) {
    if (!has_text(run.errors, arrival_note(*function))) continue;
    return Evidence{"missing-return",
                    {outline.line_at(function->range.end - 1), function->line},
                    Strength::Confirmed,
                    {{"name", function->text},
                     {"first_line", function->line},
                     {"is_otherwise_right", failing.is_right(run)}}};
  }
  return std::nullopt;
}

std::optional<Evidence> find_small_array(const FailingRun& failing) {
  const SanitizerReport report = failing.sanitizer_report().value_or(SanitizerReport());
  // Each costs two builds.
  constexpr std::size_t kMostArrays = 2;
  std::vector<const Variable*> arrays = sized_arrays_on(failing.outline(), report.line);
  arrays.resize(std::min(arrays.size(), kMostArrays));
  for (const Variable* array : arrays) {
    std::vector<Rewrite> rewrites;
    for (std::size_t part = 1; part < array->declaration->children.size(); ++part) {
      rewrites.push_back(text_before(array->declaration->child(part), "(2 * ("));
      rewrites.push_back(text_after(array->declaration->child(part), ") + 2)"));
    }
    const auto enlarged = failing.rewritten(std::move(rewrites));
    if (!enlarged) continue;
    const RunResult run = failing.run(*enlarged, failing.test());
    if (!failing.is_cured(run)) continue;
    // A larger array also moves whatever a negative subscript hits, which cures nothing.
    const Program* sanitized = &enlarged->sanitized();
    const auto left = sanitizer_report(*sanitized, failing.run(*sanitized, failing.test()));
    if (left && left->line == report.line) continue;
    Evidence small{"array-too-small/overflow",
                   {array->declaration->line},
                   Strength::Confirmed,
                   {{"array", array->name},
                    {"use_line", report.line},
                    {"report", report.what},
                    {"is_otherwise_right", failing.is_right(run)}}};
    if (report.line != small.lines[0]) small.lines.push_back(report.line);
    return small;
  }
  return std::nullopt;
}

std::optional<Evidence> find_overflow(const FailingRun& failing) {
  const SanitizerReport report = failing.sanitizer_report().value_or(SanitizerReport());
  const std::optional<Edit> edit =
      has_text(report.what, "overflow: ") ? widening(failing.outline(), report.line) : std::nullopt;
  if (!edit) return std::nullopt;
  std::vector<Rewrite> rewrites;
  rewrites.reserve(edit->changes.size());
  for (const Change& change : edit->changes) rewrites.push_back({change.range, change.code});
  const auto widened = failing.rewritten(std::move(rewrites));
  if (!widened || !failing.is_cured(failing.run(*widened, failing.test()))) return std::nullopt;
  return Evidence{"overflow/seen", {report.line}, Strength::Confirmed, {{"report", report.what}}};
}

}  // namespace tempter
