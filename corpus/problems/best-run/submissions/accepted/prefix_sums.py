input()
total = lowest = 0
best = None
for x in map(int, input().split()):
    total += x
    if best is None or total - lowest > best:
        best = total - lowest
    lowest = min(lowest, total)
print(best)
