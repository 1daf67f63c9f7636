// Python compiles in a millisecond, so each candidate is simply its own text.
#include "embedded/explain.h"
#include "judge/explain/outline/queries.h"
#include "judge/explain/repair/patch.h"
#include "judge/explain/repair/run/driver.h"
#include "judge/explain/repair/run/pool.h"

namespace tempter {
namespace {

constexpr const char* kPythonDriver = "repair_driver.py";
/// The driver counts lines, and a call or a round of a loop has about this many.
constexpr std::uint64_t kLinesPerUnitOfWork = 3;

class PythonRunner : public CandidateRunner {
 public:
  PythonRunner(const Program& program, const Outline& outline, const std::vector<Edit>& edits,
               int jobs)
      : outline_(outline),
        style_(style_of(outline)),
        edits_(edits),
        jobs_(jobs),
        driven_(program.varied(
            {.files = {{kPythonDriver, explain_files().content(
                                           "judge/explain/repair/run/drivers/repair_driver.py")}},
             .entry = kPythonDriver})) {}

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
    CandidateRun run = drivers_.with_one(
        [&](Driver& driver) {
          return driver.run(text.source, input, work_limit * kLinesPerUnitOfWork,
                            text.original_lines.size());
        },
        *driven_);
    run.work /= kLinesPerUnitOfWork;
    std::vector<std::uint8_t> lines(outline_.line_at(outline_.source().size()) + 1);
    for (std::size_t line = 1; line < run.reached.size(); ++line) {
      lines.at(text.original_lines[line]) |= run.reached[line];
    }
    run.reached.clear();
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
  std::unique_ptr<Program> driven_;
  ServerPool<Driver> drivers_;
};

}  // namespace

std::unique_ptr<CandidateRunner> python_runner(const Program& program, const Outline& outline,
                                               const std::vector<Edit>& edits, int jobs) {
  return std::make_unique<PythonRunner>(program, outline, edits, jobs);
}

}  // namespace tempter
