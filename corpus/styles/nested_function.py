# All input read at once, a nested function, an overwritten grid, and T counting down.
import sys


def solve(height, width, seconds, rows):
    board = [list(row) for row in rows]
    text = "".join(rows)
    start_r, start_c = divmod(text.index("S"), width)
    door_r, door_c = divmod(text.index("D"), width)

    def escape(r, c, remaining):
        if (r, c) == (door_r, door_c):
            return remaining == 0
        if abs(r - door_r) + abs(c - door_c) > remaining:
            return False
        board[r][c] = "X"
        for a, b in ((r - 1, c), (r, c - 1), (r + 1, c), (r, c + 1)):
            if 0 <= a < height and 0 <= b < width and board[a][b] != "X":
                if escape(a, b, remaining - 1):
                    return True
        board[r][c] = "."
        return False

    if (start_r + start_c + door_r + door_c + seconds) % 2 != 0:
        return False
    if text.count(".") + 1 < seconds:
        return False
    return escape(start_r, start_c, seconds)


def main():
    data = sys.stdin.read().split()
    pos = 0
    while pos < len(data):
        height, width, seconds = int(data[pos]), int(data[pos + 1]), int(data[pos + 2])
        pos += 3
        if height == 0:
            break
        rows = data[pos:pos + height]
        pos += height
        print("YES" if solve(height, width, seconds, rows) else "NO")


if __name__ == "__main__":
    main()
