#!/usr/bin/env bash
# The class report in Chromium: as wide as a phone, in light and in dark.
# shellcheck source=tests/system/support.sh
source "$(dirname "$0")/support.sh"

mkdir class
cp "$source_folder"/corpus/submissions/{accepted.c,count_cut_too_eager.cpp,shortest_path.cpp} class
cp class/shortest_path.cpp 'class/<img src=x onerror=window.injected=1>.cpp'
echo '#error </pre><script>window.injected=1</script>' >class/z.c
expect 1 '3 WA' "$tempter" check class --html report.html

# Chromium's window has a least width, so a frame stands in for the phone.
cat report.html - >probed.html <<<"<script>$(cat "$source_folder/tests/system/page_probe.js")</script>"
cat >phone.html <<'END'
<script>onmessage = (event) => { document.body.textContent = event.data; };</script>
<body><iframe src="probed.html" width="340" height="700"></iframe></body>
END

browse() {
  local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-sync
    --disable-background-networking --disable-component-update "--user-data-dir=$(mktemp -dp .)")
  ((EUID != 0)) || flags+=(--no-sandbox)
  chromium "${flags[@]}" "$@" --virtual-time-budget=5000 --dump-dom "file://$work/phone.html"
}
expect 0 'light page, failed checks: none' browse --blink-settings=preferredColorScheme=1
expect 0 'dark page, failed checks: none' browse --blink-settings=preferredColorScheme=0
