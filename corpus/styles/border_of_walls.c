/* A border of walls in place of a bounds test, its own abs, and the four moves written out. */
#include <stdio.h>

int map[9][9]; /* 1 is free */
int n, m, t;
int endx, endy;
int flag;

int jdz(int a)
{
	if (a < 0)
		return -a;
	return a;
}

void find(int x, int y, int time)
{
	int s;
	if (flag == 1)
		return;
	if (x == endx && y == endy) {
		if (time == t)
			flag = 1;
		return;
	}
	s = jdz(endx - x) + jdz(endy - y);
	if (s > t - time)
		return;
	if (s % 2 != (t - time) % 2)
		return;
	map[x][y] = 0;
	if (map[x - 1][y])
		find(x - 1, y, time + 1);
	if (map[x + 1][y])
		find(x + 1, y, time + 1);
	if (map[x][y - 1])
		find(x, y - 1, time + 1);
	if (map[x][y + 1])
		find(x, y + 1, time + 1);
	map[x][y] = 1;
}

int main(void)
{
	int i, j, x = 0, y = 0, sum;
	char line[16];
	while (scanf("%d%d%d", &n, &m, &t) != EOF) {
		if (n == 0)
			break;
		for (i = 0; i < 9; i++)
			for (j = 0; j < 9; j++)
				map[i][j] = 0;
		sum = 0;
		for (i = 1; i <= n; i++) {
			scanf("%s", line + 1);
			for (j = 1; j <= m; j++) {
				if (line[j] == 'X')
					continue;
				map[i][j] = 1;
				sum++;
				if (line[j] == 'S') {
					x = i;
					y = j;
				} else if (line[j] == 'D') {
					endx = i;
					endy = j;
				}
			}
		}
		flag = 0;
		if (sum > t)
			find(x, y, 0);
		if (flag)
			printf("YES\n");
		else
			printf("NO\n");
	}
	return 0;
}
