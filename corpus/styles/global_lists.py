# Globals, input(), a list of marks and a flag.
dx = [0, 0, 1, -1]
dy = [1, -1, 0, 0]


def dfs(x, y, step):
    global flag
    if x == ex and y == ey:
        if step == t:
            flag = True
        return
    left = t - step - abs(x - ex) - abs(y - ey)
    if left < 0 or left % 2 == 1:
        return
    for k in range(4):
        nx = x + dx[k]
        ny = y + dy[k]
        if nx < 0 or nx >= n or ny < 0 or ny >= m:
            continue
        if maze[nx][ny] != 'X' and not vis[nx][ny]:
            vis[nx][ny] = True
            dfs(nx, ny, step + 1)
            vis[nx][ny] = False
            if flag:
                return


while True:
    n, m, t = map(int, input().split())
    if n == 0 and m == 0 and t == 0:
        break
    maze = []
    wall = 0
    for i in range(n):
        maze.append(input().strip())
        for j in range(m):
            if maze[i][j] == 'S':
                sx, sy = i, j
            elif maze[i][j] == 'D':
                ex, ey = i, j
            elif maze[i][j] == 'X':
                wall += 1
    vis = [[False] * m for _ in range(n)]
    vis[sx][sy] = True
    flag = False
    if n * m - wall > t:
        dfs(sx, sy, 0)
    if flag:
        print("YES")
    else:
        print("NO")
