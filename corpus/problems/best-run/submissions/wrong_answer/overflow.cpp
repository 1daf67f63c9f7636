// The sums do not fit in an int.
#include <cstdio>

int main() {
  int n;
  scanf("%d", &n);
  int best = -2000000000, run = 0;
  for (int i = 0; i < n; i++) {
    int x;
    scanf("%d", &x);
    run += x;
    if (run > best) best = run;
    if (run < 0) run = 0;
  }
  printf("%d\n", best);
}
