// A global flag, an overwritten grid, and rows and columns that count from 1.
#include <cstdio>
#include <cstdlib>
#include <iostream>
using namespace std;

char Map[9][9];
int n, m, t, di, dj;
bool escape;
int dir[4][2] = {{0, -1}, {0, 1}, {1, 0}, {-1, 0}};

void dfs(int si, int sj, int cnt)
{
    int i, temp;
    if (si > n || sj > m || si <= 0 || sj <= 0) return;
    if (si == di && sj == dj)
    {
        if (cnt == t) escape = true;
        return;
    }
    temp = (t - cnt) - abs(si - di) - abs(sj - dj);
    if (temp < 0 || temp & 1) return;
    for (i = 0; i < 4; i++)
    {
        if (Map[si + dir[i][0]][sj + dir[i][1]] != 'X')
        {
            Map[si + dir[i][0]][sj + dir[i][1]] = 'X';
            dfs(si + dir[i][0], sj + dir[i][1], cnt + 1);
            if (escape) return;
            Map[si + dir[i][0]][sj + dir[i][1]] = '.';
        }
    }
}

int main()
{
    int i, j, si, sj;
    while (cin >> n >> m >> t)
    {
        if (n == 0 && m == 0 && t == 0) break;
        int wall = 0;
        for (i = 1; i <= n; i++)
            for (j = 1; j <= m; j++)
            {
                cin >> Map[i][j];
                if (Map[i][j] == 'S') { si = i; sj = j; }
                else if (Map[i][j] == 'D') { di = i; dj = j; }
                else if (Map[i][j] == 'X') wall++;
            }
        if (n * m - wall <= t)
        {
            cout << "NO" << endl;
            continue;
        }
        escape = false;
        Map[si][sj] = 'X';
        dfs(si, sj, 0);
        if (escape) cout << "YES" << endl;
        else cout << "NO" << endl;
    }
    return 0;
}
