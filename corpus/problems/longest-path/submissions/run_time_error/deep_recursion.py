# Python stops a recursion at a depth of 1000.
import sys

numbers = list(map(int, sys.stdin.read().split()))
next_to = [[] for _ in range(numbers[0] + 1)]
for a, b in zip(numbers[1::2], numbers[2::2]):
    next_to[a].append(b)
    next_to[b].append(a)


def furthest(vertex, parent):
    best = (0, vertex)
    for other in next_to[vertex]:
        if other != parent:
            length, end = furthest(other, vertex)
            best = max(best, (length + 1, end))
    return best


print(furthest(furthest(1, 0)[1], 0)[0])
