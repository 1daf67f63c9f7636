// No recursion: the walk is kept on a std::stack.
#include <cstring>
#include <iostream>
#include <stack>
using namespace std;

struct node
{
    int x, y;
    int next;  // the direction to try next
};

int mv[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
char a[10][10];
int book[10][10];
int N, M, T;

int myabs(int v)
{
    return v > 0 ? v : -v;
}

int solve(int sx, int sy, int tx, int ty)
{
    stack<node> s;
    node first = {sx, sy, 0};
    s.push(first);
    book[sx][sy] = 1;
    while (!s.empty())
    {
        node &cur = s.top();
        if (cur.next == 4)
        {
            book[cur.x][cur.y] = 0;
            s.pop();
            continue;
        }
        int x = cur.x + mv[cur.next][0];
        int y = cur.y + mv[cur.next][1];
        cur.next++;
        int time = s.size();
        if (x < 0 || y < 0 || x >= N || y >= M) continue;
        if (a[x][y] == 'X' || book[x][y] == 1) continue;
        if (a[x][y] == 'D')
        {
            if (time == T) return 1;
            continue;
        }
        if (time + myabs(x - tx) + myabs(y - ty) > T) continue;
        book[x][y] = 1;
        node step = {x, y, 0};
        s.push(step);
    }
    return 0;
}

int main()
{
    while (cin >> N >> M >> T, N)
    {
        int sx = 0, sy = 0, tx = 0, ty = 0, walls = 0;
        for (int i = 0; i < N; i++)
        {
            cin >> a[i];
            for (int j = 0; j < M; j++)
            {
                switch (a[i][j])
                {
                case 'S': sx = i; sy = j; break;
                case 'D': tx = i; ty = j; break;
                case 'X': walls++; break;
                }
            }
        }
        memset(book, 0, sizeof book);
        int ans = 0;
        if ((sx + sy + tx + ty + T) % 2 == 0 && T < N * M - walls)
            ans = solve(sx, sy, tx, ty);
        if (ans == 1)
            cout << "YES" << endl;
        else
            cout << "NO" << endl;
    }
    return 0;
}
