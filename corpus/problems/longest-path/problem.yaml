# Given a tree of n vertices as its n - 1 edges, print the number of edges on its longest path.
# It has no grammar, so the form of its input is inferred from the samples.
name: Longest Path
limits:
  memory: 256
