// Breadth-first search, which only knows the shortest way.
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int main() {
  int n, m, t;
  while (cin >> n >> m >> t && n) {
    string cells, row;
    for (int i = 0; i < n && cin >> row; i++) cells += row;
    vector<int> far(n * m, -1);
    queue<int> waiting;
    far[cells.find('S')] = 0;
    for (waiting.push(cells.find('S')); !waiting.empty(); waiting.pop()) {
      int at = waiting.front();
      for (int to = 0; to < n * m; to++) {
        if (abs(at / m - to / m) + abs(at % m - to % m) != 1 || cells[to] == 'X' || far[to] >= 0)
          continue;
        far[to] = far[at] + 1;
        waiting.push(to);
      }
    }
    int best = far[cells.find('D')];
    cout << (best == t ? "YES\n" : "NO\n");
  }
}
