// Python compiles in a millisecond, so each candidate is simply its own text.
#include "judge/explain/outline/queries.h"
#include "judge/explain/repair/patch.h"

namespace tempter {
namespace {

/// The worker counts lines, and a call or a round of a loop has about this many.
constexpr std::uint64_t kLinesPerUnitOfWork = 3;

class SourceRunner : public CandidateRunner {
 public:
  SourceRunner(const Program& program, const Outline& outline, const std::vector<Edit>& edits,
               int jobs)
      : outline_(outline),
        style_(style_of(outline)),
        edits_(edits),
        jobs_(jobs),
        runner_(program) {}

  void prepare(const EditSet& /*base*/) override {}

  bool can_add(const EditSet& base, std::size_t edit) const override {
    return std::ranges::none_of(base, [&](std::size_t other) {
      return other == edit || overlap(edits_[other], edits_[edit]);
    });
  }

  bool needs_own_build(std::size_t /*edit*/) const override { return false; }

  CandidateRun run(const EditSet& edits, std::string_view input,
                   std::uint64_t work_limit) override {
    const Patched text = patched(outline_, style_, edits_, edits);
    WorkReport report = runner_.counted({.input = input,
                                         .work_limit = work_limit * kLinesPerUnitOfWork,
                                         .source = text.source,
                                         .marks = text.original_lines.size()});
    CandidateRun run = candidate_run(report);
    run.work /= kLinesPerUnitOfWork;
    std::vector<std::uint8_t> lines(outline_.line_at(outline_.source().size()) + 1);
    for (std::size_t line = 1; line < report.marks.size(); ++line) {
      lines.at(text.original_lines[line]) |= report.marks[line];
    }
    for (const Node& node : outline_.nodes()) {
      run.reached.push_back(is_statement(node) ? lines.at(node.line) : 0);
    }
    return run;
  }

  int threads() const override { return jobs_; }
  std::uint64_t ample_work() const override { return 300'000; }

 private:
  const Outline& outline_;
  Style style_;
  const std::vector<Edit>& edits_;
  int jobs_;
  Runner runner_;
};

}  // namespace

std::unique_ptr<CandidateRunner> source_runner(const Program& program, const Outline& outline,
                                               const std::vector<Edit>& edits, int jobs) {
  return std::make_unique<SourceRunner>(program, outline, edits, jobs);
}

}  // namespace tempter
