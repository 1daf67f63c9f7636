// An object for each case, a BufferedReader, an overwritten grid, and T counting down.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

public class MazeObject {
	private static class Cell {
		final int row;
		final int col;

		Cell(int row, int col) {
			this.row = row;
			this.col = col;
		}
	}

	private final char[][] grid;
	private Cell start;
	private Cell exit;
	private int floor = 0;

	MazeObject(BufferedReader in, int height, int width) throws IOException {
		grid = new char[height][width];
		for (int r = 0; r < height; r++) {
			String line = in.readLine().trim();
			for (int c = 0; c < width; c++) {
				grid[r][c] = line.charAt(c);
				if (grid[r][c] == 'S') start = new Cell(r, c);
				if (grid[r][c] == 'D') exit = new Cell(r, c);
				if (grid[r][c] == '.') floor++;
			}
		}
	}

	private int distance(int r, int c) {
		return Math.abs(r - exit.row) + Math.abs(c - exit.col);
	}

	private boolean walk(int r, int c, int remaining) {
		if (r < 0 || c < 0 || r >= grid.length || c >= grid[0].length) return false;
		if (grid[r][c] == 'X') return false;
		if (grid[r][c] == 'D') return remaining == 0;
		if (remaining < distance(r, c)) return false;
		grid[r][c] = 'X';
		if (walk(r - 1, c, remaining - 1)) return true;
		if (walk(r, c + 1, remaining - 1)) return true;
		if (walk(r + 1, c, remaining - 1)) return true;
		if (walk(r, c - 1, remaining - 1)) return true;
		grid[r][c] = '.';
		return false;
	}

	boolean survives(int time) {
		if (((time - distance(start.row, start.col)) & 1) == 1) return false;
		if (time > floor + 1) return false;
		return walk(start.row, start.col, time);
	}

	public static void main(String[] args) throws IOException {
		BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
		StringBuilder out = new StringBuilder();
		String header;
		while ((header = in.readLine()) != null) {
			StringTokenizer words = new StringTokenizer(header);
			int height = Integer.parseInt(words.nextToken());
			int width = Integer.parseInt(words.nextToken());
			int time = Integer.parseInt(words.nextToken());
			if (height == 0) break;
			MazeObject maze = new MazeObject(in, height, width);
			out.append(maze.survives(time) ? "YES" : "NO").append("\n");
		}
		System.out.print(out);
	}
}
