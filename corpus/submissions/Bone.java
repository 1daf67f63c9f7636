// The classic solution in Java, in a package and with no class Main.
package course.week3;

import java.util.Scanner;

public class Bone {
  static char[] cells;
  static int n, m, door;

  static boolean walk(int x, int y, int left) {
    if (x < 0 || x >= n || y < 0 || y >= m || cells[x * m + y] == 'X') return false;
    if (x * m + y == door) return left == 0;
    int spare = left - Math.abs(door / m - x) - Math.abs(door % m - y);
    if (spare < 0 || spare % 2 != 0) return false;
    cells[x * m + y] = 'X';
    boolean found = walk(x + 1, y, left - 1) || walk(x - 1, y, left - 1)
        || walk(x, y + 1, left - 1) || walk(x, y - 1, left - 1);
    cells[x * m + y] = '.';
    return found;
  }

  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    while (in.hasNextInt() && (n = in.nextInt()) != 0) {
      m = in.nextInt();
      int t = in.nextInt();
      String grid = "";
      for (int x = 0; x < n; x++) grid += in.next();
      cells = grid.toCharArray();
      door = grid.indexOf('D');
      int start = grid.indexOf('S');
      boolean yes = grid.replace("X", "").length() > t && walk(start / m, start % m, t);
      System.out.println(yes ? "YES" : "NO");
    }
  }
}
