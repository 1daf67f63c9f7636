#!/usr/bin/env bash
# The class page and a student's page in Chromium: as wide as a phone, in light, dark and print.
# shellcheck source=tests/system/support.sh
source "$(dirname "$0")/support.sh"

mkdir class
examples=$source_folder/corpus/submissions
cp "$examples"/{accepted.c,count_cut_too_eager.cpp,shortest_path.cpp,no_parity_cut.cpp} class
cp class/shortest_path.cpp 'class/<img src=x onerror=window.injected=1>.cpp'
sed 's/"YES" : "NO"/"  YES" : "  NO"/' "$examples/accepted.cpp" >class/a_name_that_is_too_long_for_one_line_of_a_phone.cpp
printf '#error </pre><script>window.injected=1</script>%0300d\n' 0 >class/z.c
echo 'I ran out of time.' >class/letter.txt
expect 1 '3 WA' "$tempter" check class --max-side 3 --html report.html --feedback pages

# browse PAGE CHECKS WIDTH SCHEME. Chromium's window has a least width, so a frame stands in for it.
browse() {
  cat "$1" - >probed.html <<<"<script>$(cat "$source_folder/tests/system/page_probe.js")</script>"
  cat >frame.html <<END
<script>onmessage = (event) => { document.body.textContent = event.data; };</script>
<body><iframe src="probed.html#$2" width="$3" height="700"></iframe></body>
END
  local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-sync
    --disable-background-networking --disable-component-update "--user-data-dir=$(mktemp -dp .)"
    "--blink-settings=preferredColorScheme=$4")
  ((EUID != 0)) || flags+=(--no-sandbox)
  chromium "${flags[@]}" --virtual-time-budget=8000 --dump-dom "file://$work/frame.html"
}
light=1 dark=0 phone=340 sheet=680
expect 0 'light page, failed checks: none' browse report.html class $phone $light
expect 0 'dark page, failed checks: none' browse report.html class $phone $dark
expect 0 'light page, failed checks: none' browse report.html print $sheet $dark
expect 0 'light page, failed checks: none' browse pages/count_cut_too_eager.cpp.html feedback $phone $light
