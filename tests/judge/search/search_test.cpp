#include "base/switches.h"
#include "judge/search/check.h"
#include "tests/judge/search/scripted.h"

namespace tempter {
namespace {

constexpr double kForEver = 1e9;

SearchResult searched(std::vector<Stage> stages, std::function<void(ScriptedProcess&)> script,
                      const Allowance& allowance = {}) {
  const EchoProblem problem(std::move(stages));
  return search_for_failure(scripted(problem, std::move(script), allowance), Plan(problem, 0));
}

Input failing_cases(const SearchResult& result) {
  return result.failure.value_or(Failure()).test.cases;
}

Stage thousand_numbers() { return stage_of(numbers(2, 1001), 500); }

std::vector<NoteKind> kinds_noted(const SearchResult& result) {
  std::vector<NoteKind> kinds;
  ProgramCheck check;
  take_stock(check, result, 1);
  kinds.reserve(check.notes.size());
  for (const Note& note : check.notes) kinds.push_back(note.kind());
  return kinds;
}

TEST(Search, ARightProgramIsAcceptedWithEveryCaseCounted) {
  const SearchResult result = searched({thousand_numbers()}, [](ScriptedProcess&) {});
  EXPECT_EQ(result.verdict(), Verdict::AC);
  EXPECT_EQ(result.cases, 1001U);
  EXPECT_THAT(kinds_noted(result), IsEmpty());
}

TEST(Search, StagesSideBySideGiveTheResultOfStagesInTurn) {
  const EchoProblem problem({stage_of(numbers(2, 10), 9), stage_of(numbers(11, 400), 10),
                             stage_of(numbers(401, 500), 10), stage_of(numbers(501, 600), 10)});
  // Where it crashes, and where it is wrong. The later stages are the first to finish.
  for (const auto& [crash, wrong] : {std::pair(0, 0), {0, 450}, {399, 0}, {399, 590}, {590, 399}}) {
    const auto outcome = [&](int jobs) {
      const Tester tester = scripted(problem, [&](ScriptedProcess& run) {
        run.crashes = run.number == crash;
        if (wrong != 0 && run.number >= wrong) run.answer = "0\n";
      });
      const SearchResult result = search_for_failure(tester, Plan(problem, 0), {.jobs = jobs});
      return std::tuple(result.verdict(), result.cases, failing_cases(result),
                        result.outranked.has_value());
    };
    EXPECT_EQ(outcome(4), outcome(1)) << crash << " " << wrong;
    EXPECT_EQ(std::get<0>(outcome(4)) == Verdict::AC, crash + wrong == 0);
  }
}

TEST(Search, AWrongAnswerThatACrashHidIsFoundAndOutranksIt) {
  const SearchResult result = searched({thousand_numbers()}, [](ScriptedProcess& run) {
    run.crashes = run.number == 10;
    if (run.number == 400) run.answer = "0\n";
  });
  EXPECT_EQ(result.verdict(), Verdict::WA);
  EXPECT_EQ(result.outranked.value_or(Failure()).test.cases, numbers(10, 10));
}

TEST(Search, ACrashIsNotJudgedByItsPartialOutput) {
  const SearchResult result =
      searched({thousand_numbers()}, [](ScriptedProcess& run) { run.crashes = run.number == 77; });
  EXPECT_EQ(result.verdict(), Verdict::RE);
  EXPECT_EQ(failing_cases(result), numbers(77, 77));
}

TEST(Search, APresentationErrorDoesNotEndTheSearch) {
  const auto spaced = [](ScriptedProcess& run) { run.answer.insert(0, " "); };
  EXPECT_EQ(searched({thousand_numbers()}, spaced).verdict(), Verdict::PE);
  EXPECT_EQ(searched({thousand_numbers()},
                     [&](ScriptedProcess& run) {
                       spaced(run);
                       if (run.number == 900) run.answer = "0\n";
                     })
                .verdict(),
            Verdict::WA);
}

TEST(Search, OneSlowCaseIsTleAndOneGreedyCaseMle) {
  const SearchResult slow = searched({thousand_numbers()}, [](ScriptedProcess& run) {
    if (run.number == 300) run.seconds = 1.5;
  });
  EXPECT_EQ(slow.verdict(), Verdict::TLE);
  EXPECT_EQ(failing_cases(slow), numbers(300, 300));

  const SearchResult greedy = searched({thousand_numbers()}, [](ScriptedProcess& run) {
    if (run.number == 300) run.peak_bytes = 40 << 20;
  });
  EXPECT_EQ(greedy.verdict(), Verdict::MLE);
  EXPECT_EQ(failing_cases(greedy), numbers(300, 300));
}

TEST(Search, ALongFileMayTakeLongAndUseMuch) {
  const SearchResult result = searched({thousand_numbers()}, [](ScriptedProcess& run) {
    run.seconds += 0.003;
    run.peak_bytes += 100 << 10;
  });
  EXPECT_EQ(result.verdict(), Verdict::AC);
  EXPECT_EQ(result.cases, 1001U);
}

TEST(Search, AFileThatStallsThoughItsPartsAreQuickIsTle) {
  const SearchResult result = searched({thousand_numbers()}, [](ScriptedProcess& run) {
    if (run.previous == 122 && run.number == 123) run.seconds = kForEver;
  });
  EXPECT_EQ(result.verdict(), Verdict::TLE);
  EXPECT_THAT(failing_cases(result), testing::IsSupersetOf(numbers(122, 123)));
}

TEST(Search, TheLimitsHoldOnTheTimingFileButOneSlowRunIsForgiven) {
  const Stage timing = stage_of(numbers(2, 101), 100, StageKind::Timing);
  const auto slow_in = [](int runs) {
    return [runs](ScriptedProcess& run) { run.seconds += run.serial <= runs ? 0.02 : 0.001; };
  };
  EXPECT_EQ(searched({timing}, slow_in(2)).verdict(), Verdict::AC);
  EXPECT_EQ(failing_cases(searched({timing}, slow_in(3))).size(), 100U);
}

TEST(Search, OverHalfTheLimitOnTheTimingFileIsNotedAsSlow) {
  const auto notes_at = [](double seconds) {
    return kinds_noted(searched({stage_of(numbers(2, 101), 100, StageKind::Timing)},
                                [=](ScriptedProcess& run) { run.seconds += seconds / 100; }));
  };
  EXPECT_THAT(notes_at(0.6), ElementsAre(NoteKind::Slow));
  EXPECT_THAT(notes_at(0.4), IsEmpty());
}

TEST(Search, WhatThereWasNoTimeForIsNotedUnlessItIsAnExtra) {
  const auto plodding = [](ScriptedProcess& run) { run.seconds += 0.05; };
  Stage stage = thousand_numbers();
  const SearchResult result = searched({stage}, plodding);
  EXPECT_EQ(result.verdict(), Verdict::AC);
  ASSERT_THAT(kinds_noted(result), ElementsAre(NoteKind::Incomplete));
  EXPECT_EQ(result.account[1].run, result.cases - 1);
  EXPECT_EQ(result.account[1].planned, 1000U);

  stage.is_extra = true;
  const SearchResult of_extra = searched({stage}, plodding);
  EXPECT_THAT(kinds_noted(of_extra), IsEmpty());
  EXPECT_EQ(of_extra.account[1].shortfall, Shortfall::ProgramTooSlow);
}

TEST(Search, ARunThatIsStoppedEarlyStillTestsForAShortcut) {
  const Stage stage = stage_of(numbers(2, 101), 50, StageKind::Shortcuts);
  const auto with_shortcut_at = [](int wrong) {
    return [=](ScriptedProcess& run) {
      if (run.number == wrong) run.answer = "0\n";
      if (run.number != wrong && run.number > 1) run.seconds += 5;
    };
  };
  EXPECT_EQ(failing_cases(searched({stage}, with_shortcut_at(99))), numbers(99, 99));
  const SearchResult right = searched({stage}, with_shortcut_at(0));
  EXPECT_EQ(right.verdict(), Verdict::AC);
  EXPECT_THAT(kinds_noted(right), IsEmpty());
}

TEST(Search, ALanguageThatIsNotTimedOnCostlyCasesIsNotRejectedForThem) {
  const Stage stage = stage_of(numbers(2, 3), 2, StageKind::Costly);
  const auto slow = [](ScriptedProcess& run) { run.seconds += run.number == 3 ? 5 : 0; };
  EXPECT_EQ(searched({stage}, slow).verdict(), Verdict::TLE);
  EXPECT_EQ(searched({stage}, slow, {.timed_on_costly_cases = false}).verdict(), Verdict::AC);
}

TEST(Search, ARepeatedFileShowsACrashThatComesAndGoes) {
  EXPECT_EQ(searched({stage_of(numbers(2, 9), 8, StageKind::Repeated)},
                     [](ScriptedProcess& run) { run.crashes = run.serial == 150; })
                .verdict(),
            Verdict::RE);
}

TEST(Search, AGivenInputIsJudgedByTheSameRules) {
  const EchoProblem problem;
  const Tester stalling = scripted(problem, [](ScriptedProcess& run) {
    if (run.previous == 2) run.seconds = kForEver;
  });
  EXPECT_EQ(judge_input(stalling, numbers(2, 3)).trial.verdict, Verdict::TLE);
  const Tester plodding = scripted(problem, [](ScriptedProcess& run) { run.seconds += 0.4; });
  EXPECT_EQ(judge_input(plodding, numbers(1, 40)).trial.verdict, Verdict::AC);
}

TEST(InputForms, ASlowStartIsNotBlamedOnTheForm) {
  const EchoProblem problem;
  const auto notes_if = [&](bool stalls_on_crlf) {
    const Tester tester = scripted(problem, [=](ScriptedProcess& run) {
      run.seconds = stalls_on_crlf && run.test.text.ends_with("\r\n") ? kForEver : 0.3;
    });
    return input_form_notes(tester, {problem.test_of(numbers(1, 2))});
  };
  EXPECT_THAT(notes_if(false), IsEmpty());
  EXPECT_EQ(notes_if(true).at(0).kind(), NoteKind::Whitespace);
}

RunResult forked_run(std::string output, Ending ending = Ending::Exited) {
  return {{.ending = ending}, std::move(output), ""};
}

TEST(Search, AForkedRunCanPassACaseButOnlyAFreshProcessCanFailIt) {
  const EchoProblem problem({stage_of(numbers(2, 50), 1, StageKind::Screened)});
  for (const bool is_really_wrong : {false, true}) {
    std::vector<int> run_afresh;
    const Tester tester = scripted(
        problem,
        [&](ScriptedProcess& run) {
          run_afresh.push_back(run.number);
          if (is_really_wrong && run.number == 30) run.answer = "0\n";
        },
        {},
        [](const tempter::Test& test, double) {
          return forked_run(test.text == "30\n" ? "0\n" : test.text);
        });
    EXPECT_EQ(search_for_failure(tester, Plan(problem, 0)).verdict(),
              is_really_wrong ? Verdict::WA : Verdict::AC);
    EXPECT_THAT(run_afresh, ElementsAre(1, 30));
  }
}

TEST(Search, AShortcutIsFoundAmongCasesThatTheForkedRunsCannotFinish) {
  const EchoProblem problem({stage_of(numbers(2, 200), 50, StageKind::Shortcuts)});
  const Tester tester = scripted(
      problem,
      [](ScriptedProcess& run) {
        if (run.number == 180) run.answer = "0\n";
        if (run.number != 180 && run.number != 1) run.seconds = kForEver;
      },
      {},
      [](const tempter::Test& test, double) {
        return test.text == "180\n" ? forked_run("0\n") : forked_run("", Ending::CpuLimit);
      });
  const SearchResult result = search_for_failure(tester, Plan(problem, 0));
  EXPECT_EQ(failing_cases(result), numbers(180, 180));
  EXPECT_EQ(result.cases, 2U) << "a case that was not finished does not count as answered";
}

TEST(Search, TheAccountHasEveryStageAndWhyItFellShort) {
  Stage rationed = stage_of(numbers(2, 11), 1);
  rationed.cases_if_slow_to_start = 4;
  Stage unanswered = stage_of(numbers(12, 14), 1);
  unanswered.has_answers = false;
  Stage unwanted = stage_of(numbers(15, 20), 1);
  unwanted.name = "odd numbers";
  switch_off({"stage/odd-numbers"});
  const SearchResult result =
      searched({rationed, unanswered, unwanted}, [](ScriptedProcess&) {}, {.starts_slowly = true});
  switch_off({});
  const auto is = [](std::uint64_t run, std::uint64_t planned, Shortfall why, bool is_missed) {
    return testing::AllOf(testing::Field(&AccountEntry::run, run),
                          testing::Field(&AccountEntry::planned, planned),
                          testing::Field(&AccountEntry::shortfall, why),
                          testing::Property(&AccountEntry::is_missed, is_missed));
  };
  EXPECT_THAT(result.account, ElementsAre(is(1, 1, Shortfall::None, false),
                                          is(4, 10, Shortfall::SlowToStart, false),
                                          is(3, 3, Shortfall::ReferenceTooSlow, true),
                                          is(0, 0, Shortfall::SwitchedOff, true)));
  EXPECT_EQ(result.cases, 5U) << "a case without an answer does not count as answered";
}

TEST(Search, ALazyStageIsLoadedACaseAtATimeAndNeverKept) {
  int loads = 0;
  const auto load = [&](std::size_t index) {
    ++loads;
    return fmt::format("{}\n", index + 2);
  };
  const EchoProblem problem({{.name = "tests",
                              .kind = StageKind::Given,
                              .count_cases = [] { return 5; },
                              .load_case = load}});
  const Plan plan(problem, 0);
  const Tester tester = scripted(problem, [](ScriptedProcess& run) {
    if (run.number == 5) run.answer = "0\n";
  });
  for (const int expected_loads : {4, 8}) {
    EXPECT_EQ(failing_cases(search_for_failure(tester, plan)), numbers(5, 5));
    EXPECT_EQ(loads, expected_loads);
  }
}

TEST(Search, ACandidateIsGivenUpAtItsFirstCrash) {
  const EchoProblem problem({thousand_numbers()});
  const Tester tester = scripted(problem, [](ScriptedProcess& run) {
    run.crashes = run.number == 10;
    if (run.number == 900) run.answer = "0\n";
  });
  EXPECT_EQ(search_for_failure(tester, Plan(problem, 0)).verdict(), Verdict::WA);
  EXPECT_EQ(search_for_failure(tester, Plan(problem, 0), {.gives_up_early = true}).verdict(),
            Verdict::RE);
}

TEST(Search, AProofSparesOnlyTheExtraStages) {
  Stage extra = stage_of(numbers(2000, 2010), 10);
  extra.is_extra = true;
  const EchoProblem problem({thousand_numbers(), extra});
  const Tester tester = scripted(problem, [](ScriptedProcess&) {});
  const SearchResult result = search_for_failure(
      tester, Plan(problem, 0), {.is_spared_by_proof = [](const Stage&) { return true; }});
  EXPECT_EQ(result.cases, 1001U);
  EXPECT_EQ(result.account.back().shortfall, Shortfall::Proved);
  EXPECT_THAT(kinds_noted(result), IsEmpty());
}

}  // namespace
}  // namespace tempter
