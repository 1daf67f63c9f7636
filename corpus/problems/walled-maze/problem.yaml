# The bone maze with a count of cases ahead of them, and # for a wall. For each case, print whether
# a walk from S that enters no cell twice reaches D at exactly step T.
problem_format_version: 2025-09
name: Walled Maze
limits:
  time_limit: 1
  memory: 64
