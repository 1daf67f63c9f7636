/* The step count is a global that goes up and down, and the door is tested at the neighbour. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define SIZE 8
#define TRUE 1
#define FALSE 0

char room[SIZE][SIZE];
char mark[SIZE][SIZE];
int offset[5] = {0, 1, 0, -1, 0};
int row, col, seconds, passed;

int try_from(int i, int j) {
    int d, ni, nj;
    if (passed >= seconds) return FALSE;
    mark[i][j] = TRUE;
    passed++;
    for (d = 0; d < 4; d++) {
        ni = i + offset[d];
        nj = j + offset[d + 1];
        if (ni < 0 || ni > row - 1 || nj < 0 || nj > col - 1) continue;
        if (room[ni][nj] == 'D' && passed == seconds) return TRUE;
        if (room[ni][nj] == '.' && !mark[ni][nj]) {
            if (try_from(ni, nj)) return TRUE;
        }
    }
    passed--;
    mark[i][j] = FALSE;
    return FALSE;
}

int main() {
    int i, j, si, sj, di, dj, dots, shortest;
    scanf("%d %d %d", &row, &col, &seconds);
    while (row != 0) {
        si = sj = di = dj = dots = 0;
        for (i = 0; i < row; i++) scanf("%s", room[i]);
        for (i = 0; i < row; i++) {
            for (j = 0; j < col; j++) {
                if (room[i][j] == 'S') { si = i; sj = j; }
                if (room[i][j] == 'D') { di = i; dj = j; }
                if (room[i][j] == '.') dots++;
            }
        }
        shortest = abs(si - di) + abs(sj - dj);
        memset(mark, 0, sizeof(mark));
        passed = 0;
        if (shortest > seconds || (seconds - shortest) % 2 == 1 || dots < seconds - 1) {
            printf("NO\n");
        } else if (try_from(si, sj)) {
            printf("YES\n");
        } else {
            printf("NO\n");
        }
        if (scanf("%d %d %d", &row, &col, &seconds) != 3) break;
    }
    return 0;
}
