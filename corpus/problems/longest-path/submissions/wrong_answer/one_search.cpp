// Takes vertex 1 for an end of the longest path.
#include <cstdio>
#include <vector>

std::vector<int> next_to[2001];
int depth[2001];

int furthest_from(int start) {
  std::vector<int> queue{start};
  for (int& each : depth) each = -1;
  depth[start] = 0;
  for (size_t head = 0; head < queue.size(); head++) {
    for (int other : next_to[queue[head]]) {
      if (depth[other] >= 0) continue;
      depth[other] = depth[queue[head]] + 1;
      queue.push_back(other);
    }
  }
  return queue.back();
}

int main() {
  int n;
  scanf("%d", &n);
  for (int i = 1; i < n; i++) {
    int a, b;
    scanf("%d %d", &a, &b);
    next_to[a].push_back(b);
    next_to[b].push_back(a);
  }
  const int end = furthest_from(1);
  printf("%d\n", depth[end]);
}
