// Places in a struct, T counting down, marks, and a search that returns its result.
#include <cmath>
#include <cstdio>
#include <cstring>

struct Point {
	int r, c;
};

const int MAXN = 8;
const int dr[] = {-1, 0, 1, 0};
const int dc[] = {0, 1, 0, -1};
char maze[MAXN][MAXN];
bool used[MAXN][MAXN];
int rows, cols;
Point dog, door;

int dist(Point a, Point b) {
	return (int)(fabs(a.r - b.r) + fabs(a.c - b.c));
}

bool inside(Point p) {
	return p.r >= 0 && p.r < rows && p.c >= 0 && p.c < cols;
}

bool go(Point p, int left) {
	if (maze[p.r][p.c] == 'D')
		return left == 0;
	if (dist(p, door) > left)
		return false;
	used[p.r][p.c] = true;
	for (int k = 0; k < 4; ++k) {
		Point q;
		q.r = p.r + dr[k];
		q.c = p.c + dc[k];
		if (!inside(q) || used[q.r][q.c] || maze[q.r][q.c] == 'X')
			continue;
		if (go(q, left - 1))
			return true;
	}
	used[p.r][p.c] = false;
	return false;
}

int main() {
	int T;
	while (scanf("%d%d%d", &rows, &cols, &T) == 3 && rows != 0) {
		int blocks = 0;
		for (int i = 0; i < rows; ++i) {
			scanf("%s", maze[i]);
			for (int j = 0; j < cols; ++j) {
				if (maze[i][j] != 'X') ++blocks;
				if (maze[i][j] == 'S') dog.r = i, dog.c = j;
				if (maze[i][j] == 'D') door.r = i, door.c = j;
			}
		}
		memset(used, 0, sizeof(used));
		if (blocks < T + 1 || (dist(dog, door) + T) % 2 != 0)
			puts("NO");
		else
			puts(go(dog, T) ? "YES" : "NO");
	}
	return 0;
}
