# Given n numbers, print the greatest sum of one or more that stand next to each other.
problem_format_version: 2025-09
name: Best Run
limits:
  time_limit: 1
  memory: 256
