# The classic solution in Python.
import sys


def walk(free: set, at: tuple, door: tuple, left: int) -> bool:
    if at == door:
        return left == 0
    x, y = at
    spare = left - abs(door[0] - x) - abs(door[1] - y)
    if spare < 0 or spare % 2:
        return False
    for to in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
        if to in free:
            free.remove(to)
            if walk(free, to, door, left - 1):
                return True
            free.add(to)
    return False


words = iter(sys.stdin.read().split())
while n := int(next(words, 0)):
    m, t = int(next(words)), int(next(words))
    cells = {(x, y): cell for x in range(n) for y, cell in enumerate(next(words))}
    where = {cell: at for at, cell in cells.items()}
    free = {at for at, cell in cells.items() if cell in ".D"}
    print("YES" if len(free) >= t and walk(free, where["S"], where["D"], t) else "NO")
