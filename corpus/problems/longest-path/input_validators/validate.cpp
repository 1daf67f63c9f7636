#include <cstdio>
#include <cstdlib>

const int kMostVertices = 2000;
int parent[kMostVertices + 1];

void require(bool holds) {
  if (!holds) exit(43);
}

int read_number(int least, int most, char ending) {
  int next = getchar();
  require(next >= '1' && next <= '9');
  long long number = 0;
  for (; next >= '0' && next <= '9' && number <= most; next = getchar()) {
    number = 10 * number + (next - '0');
  }
  require(next == ending && number >= least && number <= most);
  return number;
}

int root_of(int vertex) {
  while (parent[vertex] != vertex) vertex = parent[vertex] = parent[parent[vertex]];
  return vertex;
}

int main() {
  const int n = read_number(2, kMostVertices, '\n');
  for (int vertex = 1; vertex <= n; vertex++) parent[vertex] = vertex;
  for (int edge = 1; edge < n; edge++) {
    const int one = root_of(read_number(1, n, ' '));
    const int other = root_of(read_number(1, n, '\n'));
    require(one != other);
    parent[one] = other;
  }
  require(getchar() == EOF);
  return 42;
}
