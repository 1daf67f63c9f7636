// Right, but it tries every run.
#include <cstdio>

long long a[200000];

int main() {
  int n;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%lld", &a[i]);
  long long best = a[0];
  for (int i = 0; i < n; i++) {
    long long run = 0;
    for (int j = i; j < n; j++) {
      run += a[j];
      if (run > best) best = run;
    }
  }
  printf("%lld\n", best);
}
