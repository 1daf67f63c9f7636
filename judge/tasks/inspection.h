// A look inside one program. The outline and the traced build are made once, when the first source
// of evidence asks for them. What is here serves every problem, and a problem may add to it.
#pragma once

#include <future>
#include <mutex>

#include "judge/explain/trace/tracer.h"
#include "judge/tasks/report.h"

namespace tempter {

class Inspection {
 public:
  Inspection(const Program& program, const Problem& problem)
      : program_(program), problem_(problem) {}
  virtual ~Inspection() = default;

  /// Null if the source cannot be parsed, or its traced copy cannot be built.
  const Outline* outline();
  const Tracer* tracer();

  /// Builds the traced copy on a spare core, if the explanation of any verdict will need it.
  [[nodiscard]] virtual std::future<void> begin_tracing(int /*jobs*/) { return {}; }

  /// Adds what is needed to show the failure. It runs no program.
  virtual void illustrate(SubmissionReport& /*report*/) const {}
  /// Adds what more runs of the program reveal.
  virtual void diagnose(SubmissionReport& /*report*/, std::uint64_t /*seed*/) const {}

  /// Adds the evidence from the source. Nothing that goes wrong here reaches the caller, or changes
  /// the verdict.
  void find_causes(SubmissionReport& report, int jobs = 1);
  /// After `find_causes`, searches with the generic edits and the problem's own. Unless it
  /// `insists`, it spares a search that the evidence shows to be in vain, and swallows errors.
  /// If there is no repair, it may return a partial one that is still to be tried.
  std::optional<Repair> add_repair(SubmissionReport& report, RepairOptions options, bool insists);

  /// Enters the first edit as evidence, and the others as further faults.
  void add_faults_of(const Repair& repair, SubmissionReport& report) const;

  virtual SourceHints hints(bool /*may_trace*/) { return {}; }

 protected:
  /// Called for accepted programs too, once the source has been read.
  virtual void add_evidence(SubmissionReport& /*report*/) {}
  virtual std::vector<Edit> problem_edits(const Outline& /*outline*/) { return {}; }
  /// Whether the problem's own evidence shows the whole approach to be wrong.
  virtual bool is_beyond_repair() const { return false; }
  /// Whether that approach may be why the answer to a case is wrong.
  virtual bool explains(const Case& /*one*/) const { return false; }
  /// Whether that evidence gives reason to think that the fault is elsewhere.
  virtual bool doubts(const Repair& /*repair*/) const { return false; }

  const Program& program() const { return program_; }
  const Problem& problem() const { return problem_; }

 private:
  void add_source_cause(SubmissionReport& report, const Failure& failure);

  const Program& program_;
  const Problem& problem_;
  std::once_flag parsed_;
  std::optional<Outline> outline_;
  std::once_flag traced_;
  std::unique_ptr<Tracer> tracer_;
};

/// With all that is known of this problem. The arguments must outlive it.
std::unique_ptr<Inspection> inspect(const Problem& problem, const Program& program);

}  // namespace tempter
