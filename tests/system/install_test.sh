#!/usr/bin/env bash
# Installs and packages the build, and then runs every command from both copies as an ordinary user.
# shellcheck source=tests/system/support.sh
source "$(dirname "$0")/support.sh"

build=$(dirname "$tempter")
cmake --install "$build" --prefix "$work/prefix" >/dev/null
cpack --config "$build/CPackConfig.cmake" -B "$work/packed" >/dev/null
mv packed/tempter_*.deb tempter.deb
cp "$source_folder"/corpus/submissions/{accepted.cpp,unfinished.cpp} .
# ASan records the name of each source file in the fuzz targets, for its reports.
! grep -rlF --exclude='tempter-fuzz-*' -e "$source_folder" -e "$build" prefix ||
  fail "these files depend on where they were built"

# Every library that a program in the package loads must come from a package that it depends on.
dpkg-deb --extract tempter.deb root
depends=$(dpkg-deb --field tempter.deb Depends)
while read -r library; do
  package=$(dpkg-query --search "*/$library" | grep -v -e '^lib32' -e '^libc6-' -e '^libx32' | head -n 1)
  [[ $depends == *"${package%%:*} "* ]] || fail "$library is in ${package%%:*}, which is not in: $depends"
done < <(find root -type f -perm -u+x -exec objdump -p {} + | awk '$1 == "NEEDED" { print $2 }' | sort -u)
expect 0 'Inst tempter' apt-get install --simulate --reinstall ./tempter.deb

as_user=(env PATH=/usr/bin:/bin)
((EUID != 0)) || as_user+=(setpriv --reuid 65534 --regid 65534 --clear-groups)
chmod -R a+rX "$work"
for prefix in "$work/prefix" "$work/root/usr"; do
  cd "$(mktemp -dp "$work")"
  chmod a+rwx .
  installed=("${as_user[@]}" "$prefix/bin/tempter")
  "${installed[@]}" gen >cases.in
  expect 0 'legal, 100 cases' "${installed[@]}" validate cases.in
  expect 0 'YES' "${installed[@]}" solve cases.in
  expect 0 'sound' "${installed[@]}" prove 'n*m-wall<=t'
  expect 0 'is complete' "${installed[@]}" sweep --max-cells 6
  expect 0 'stale-cells' "${installed[@]}" faults
  expect 0 '0 findings' "${installed[@]}" fuzz --time 0.5
  expect 1 'hazard_faults.cpp' "${installed[@]}" fuzz --inject out-of-bounds-read
  expect 0 '0 failed' "${installed[@]}" replay tempter-out/findings
  expect 0 '2 2 1' "${installed[@]}" shrink cases.in --inject always-no
  expect 0 '1 finding' "${installed[@]}" merge tempter-out --out merged
  expect 1 '1 AC, 1 WA' "${installed[@]}" check ../accepted.cpp ../unfinished.cpp --max-side 4 --html a.html
  expect 0 'never reached: none' "${installed[@]}" fuzz ../accepted.cpp --time 1
  expect 0 'Wrote' "${installed[@]}" export bone --format kattis
  expect 0 'passes' "${installed[@]}" audit bone
  expect 0 'tempter audit [DIR]' man --warnings -l "$prefix/share/man/man1/tempter.1"
  ! grep -q 'warning:' "$work/printed" || fail "the manual page has warnings"
  expect 0 '_tempter tempter' bash -c "source $prefix/share/bash-completion/completions/tempter; complete -p"
done
