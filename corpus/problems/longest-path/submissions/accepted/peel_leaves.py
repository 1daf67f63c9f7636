import sys

numbers = list(map(int, sys.stdin.read().split()))
n = numbers[0]
next_to = [set() for _ in range(n + 1)]
for a, b in zip(numbers[1::2], numbers[2::2]):
    next_to[a].add(b)
    next_to[b].add(a)
leaves = [v for v in range(1, n + 1) if len(next_to[v]) == 1]
length = 0
while n > 2:
    n -= len(leaves)
    length += 2
    inner = []
    for leaf in leaves:
        other = next_to[leaf].pop()
        next_to[other].remove(leaf)
        if len(next_to[other]) == 1:
            inner.append(other)
    leaves = inner
print(length + n - 1)
