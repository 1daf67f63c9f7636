// Cells by number, and the free ones in a bit mask that is passed by value.
#include <cstdio>
#include <cstdlib>
typedef unsigned long long u64;

int n, m, t, target;

bool reach(int at, u64 open, int step)
{
  if (at == target) return step == t;
  int x = at / m, y = at % m;
  int need = abs(x - target / m) + abs(y - target % m);
  if (step + need > t || (t - step - need) % 2) return false;
  open &= ~(1ULL << at);
  if (x > 0 && (open >> (at - m) & 1) && reach(at - m, open, step + 1)) return true;
  if (x < n - 1 && (open >> (at + m) & 1) && reach(at + m, open, step + 1)) return true;
  if (y > 0 && (open >> (at - 1) & 1) && reach(at - 1, open, step + 1)) return true;
  if (y < m - 1 && (open >> (at + 1) & 1) && reach(at + 1, open, step + 1)) return true;
  return false;
}

int main()
{
  for (;;)
  {
    if (scanf("%d %d %d", &n, &m, &t) != 3) return 0;
    if (n + m + t == 0) return 0;
    u64 open = 0;
    int source = 0;
    for (int i = 0; i < n * m; i++)
    {
      char c;
      scanf(" %c", &c);
      if (c != 'X') open |= 1ULL << i;
      if (c == 'S') source = i;
      if (c == 'D') target = i;
    }
    bool yes = __builtin_popcountll(open) > t && reach(source, open, 0);
    printf(yes ? "YES\n" : "NO\n");
  }
}
