# shellcheck shell=bash
# Each system test gets the built command as its argument, and works in a folder of its own.
set -euo pipefail
export tempter=$1
source_folder=$(cd "$(dirname "$0")/../.." && pwd)
export source_folder
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# expect STATUS TEXT COMMAND...: the command exits with STATUS and prints TEXT.
expect() {
  local status=0
  "${@:3}" >"$work/printed" 2>&1 || status=$?
  ((status == $1)) && grep -qF -- "$2" "$work/printed" && return
  cat "$work/printed"
  fail "${*:3}: wanted status $1 and '$2', and got status $status"
}
