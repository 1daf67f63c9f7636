// Static fields, a Scanner, marks and a flag.
import java.util.Scanner;

public class StaticFields {
    static int n, m, t;
    static int doorX, doorY;
    static char[][] map;
    static boolean[][] visited = new boolean[8][8];
    static boolean success;
    static int[][] dir = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } };

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        while (sc.hasNext()) {
            n = sc.nextInt();
            m = sc.nextInt();
            t = sc.nextInt();
            if (n == 0 && m == 0 && t == 0) {
                break;
            }
            map = new char[n][];
            int startX = 0, startY = 0, wall = 0;
            for (int i = 0; i < n; i++) {
                map[i] = sc.next().toCharArray();
                for (int j = 0; j < m; j++) {
                    visited[i][j] = false;
                    if (map[i][j] == 'S') {
                        startX = i;
                        startY = j;
                    } else if (map[i][j] == 'D') {
                        doorX = i;
                        doorY = j;
                    } else if (map[i][j] == 'X') {
                        wall++;
                    }
                }
            }
            success = false;
            if (n * m - wall > t) {
                visited[startX][startY] = true;
                dfs(startX, startY, 0);
            }
            if (success) {
                System.out.println("YES");
            } else {
                System.out.println("NO");
            }
        }
    }

    static void dfs(int x, int y, int step) {
        if (x == doorX && y == doorY) {
            if (step == t) {
                success = true;
            }
            return;
        }
        int spare = t - step - Math.abs(x - doorX) - Math.abs(y - doorY);
        if (spare < 0 || spare % 2 != 0) {
            return;
        }
        for (int i = 0; i < 4 && !success; i++) {
            int px = x + dir[i][0];
            int py = y + dir[i][1];
            if (px >= 0 && px < n && py >= 0 && py < m && map[px][py] != 'X' && !visited[px][py]) {
                visited[px][py] = true;
                dfs(px, py, step + 1);
                visited[px][py] = false;
            }
        }
    }
}
