{ The classic solution in Pascal. }
program bone;
var
  grid: array[1..6] of string;
  n, m, t, i, j, sx, sy, dx, dy, open: longint;

function walk(x, y, left: longint): boolean;
var
  spare: longint;
begin
  if (x < 1) or (x > n) or (y < 1) or (y > m) or (grid[x][y] = 'X') then exit(false);
  if (x = dx) and (y = dy) then exit(left = 0);
  spare := left - abs(dx - x) - abs(dy - y);
  if (spare < 0) or odd(spare) then exit(false);
  grid[x][y] := 'X';
  walk := walk(x + 1, y, left - 1) or walk(x - 1, y, left - 1) or
          walk(x, y + 1, left - 1) or walk(x, y - 1, left - 1);
  grid[x][y] := '.';
end;

begin
  while not eof do
  begin
    readln(n, m, t);
    if n = 0 then break;
    open := 0;
    for i := 1 to n do
    begin
      readln(grid[i]);
      for j := 1 to m do
      begin
        if grid[i][j] = 'S' then begin sx := i; sy := j end;
        if grid[i][j] = 'D' then begin dx := i; dy := j end;
        if grid[i][j] <> 'X' then inc(open);
      end;
    end;
    if (open > t) and walk(sx, sy, t) then writeln('YES') else writeln('NO');
  end;
end.
