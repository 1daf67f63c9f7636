#include <cstdio>

int main() {
  int n;
  scanf("%d", &n);
  long long best = -2000000000, run = 0;
  for (int i = 0; i < n; i++) {
    long long x;
    scanf("%lld", &x);
    run += x;
    if (run > best) best = run;
    if (run < 0) run = 0;
  }
  printf("%lld\n", best);
}
