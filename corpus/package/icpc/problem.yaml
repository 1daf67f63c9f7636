name: Tempter of the Bone
source: HDU 1010, ZOJ 2110
validator_flags: case_sensitive
limits:
  memory: 32
