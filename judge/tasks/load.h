// Tells which reports owe something to the load on the machine, and so must not be used again.
#pragma once

#include "judge/tasks/report.h"

namespace tempter {

/// What a report does not say about the way that it came about.
struct Circumstances {
  bool was_busy = false;
  /// By the wall clock: since the first program was begun, and in looking inside this one.
  double class_seconds = 0;
  double explaining_seconds = 0;
  /// For a TLE: its failing input is not finished in twice the time either.
  bool is_far_too_slow = false;
};

/// Whether clearly more processes have wanted a core in the last minute than there are cores.
bool is_machine_busy();

bool is_far_too_slow(const Tester& tester, const Failure& failure);

bool may_depend_on_load(const SubmissionReport& report, const Circumstances& circumstances);

}  // namespace tempter
