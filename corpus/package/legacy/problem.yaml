name: Tempter of the Bone
uuid: 5f877c8c-8e55-4738-b153-14f26af353b9
source: HDU 1010, ZOJ 2110
validator_flags: case_sensitive
limits:
  # The original limit is 32 MB. DOMjudge sets 128 MB aside for the JVM, and a lower limit makes it
  # switch Java off for every problem.
  memory: 256
