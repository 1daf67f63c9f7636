problem_format_version: 2025-09
type: pass-fail
name: Tempter of the Bone
uuid: 5f877c8c-8e55-4738-b153-14f26af353b9
source:
  - HDU 1010
  - ZOJ 2110
limits:
  time_limit: 1.0
  # The original limit is 32 MB. DOMjudge sets 128 MB aside for the JVM, and a lower limit makes it
  # switch Java off for every problem.
  memory: 256
