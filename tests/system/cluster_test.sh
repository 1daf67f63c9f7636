#!/usr/bin/env bash
# scripts/cluster against two sshd that this test starts on loopback, one of which is lost midway.
# shellcheck source=tests/system/support.sh
source "$(dirname "$0")/support.sh"
cluster=$source_folder/scripts/cluster
export HOME=$work # parallel keeps its scratch folders there

declare -A servers
trap 'kill "${servers[@]}" 2>/dev/null || true; rm -rf "$work"' EXIT
ssh-keygen -q -t ed25519 -N '' -f key
((EUID != 0)) || mkdir -p /run/sshd

# Each login passes through this. A host with a file named `doomed` dies in its first shard.
cat >login <<'END'
#!/bin/bash
cd "$1" && export HOME=$1
if [[ $SSH_ORIGINAL_COMMAND == *perl* && -n $(find . -name bundle.tgz) ]]; then
  echo shard >>jobs
  [[ ! -e doomed ]] || exec kill "$(cat pid)" $PPID
fi
export SHELL=$2
exec "$SHELL" -c "$SSH_ORIGINAL_COMMAND"
END
chmod +x login

# start_host NAME LOGIN_SHELL
start_host() {
  mkdir "$1"
  local port
  port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
  /usr/sbin/sshd -D -E "$work/$1/log" -f /dev/null -h "$work/key" -o "ListenAddress 127.0.0.1:$port" \
    -o "AuthorizedKeysFile $work/key.pub" -o 'StrictModes no' -o 'PasswordAuthentication no' \
    -o "PidFile $work/$1/pid" -o "ForceCommand $work/login $work/$1 $2" &
  servers[$1]=$!
  until [[ -s $1/pid ]]; do
    kill -0 "${servers[$1]}" || fail "sshd did not start: $(cat "$1/log")"
    sleep 0.05
  done
  echo "[127.0.0.1]:$port $(cat key.pub)" >>known_hosts
  printf 'Host %s\n HostName 127.0.0.1\n Port %s\n IdentityFile %s\n UserKnownHostsFile %s\n BatchMode yes\n' \
    "$1" "$port" "$work/key" "$work/known_hosts" >>ssh_config
}
start_host alpha /bin/tcsh
start_host beta /bin/bash
printf '# two hosts\r\nalpha \r\n\r\nbeta\r\n' >hosts
remote=("$cluster" --ssh "ssh -F $work/ssh_config")

expect 0 'is complete: 17,392 mazes' "$cluster" --shards 2 --out local sweep --max-cells 9
mkdir 'a; b'
TMPDIR="$work/a; b" expect 0 'is complete' "$cluster" --shards 1 --out "it's; odd" sweep --max-cells 6

touch file
TMPDIR="$work/a; b" expect 2 'the shards are kept' "$cluster" --shards 2 --out file sweep --max-cells 9
expect 0 'is complete: 17,392 mazes' "$tempter" merge 'a; b'/*/shards/* --out rescued

expect 2 'takes a whole number' "$cluster" --shards 1 sweep --max-cells '{} ; echo'

expect 1 'and 1 finding.' "${remote[@]}" --hosts hosts --out fuzzed fuzz --inject always-no
[[ -s alpha/jobs && -s beta/jobs ]] || fail "a host got no shard"

expect 0 'is complete: 1,008 mazes' "${remote[@]}" --hosts hosts --shards 2 --out program \
  sweep --max-cells 6 --submission "$source_folder/corpus/submissions/accepted.c"

rm beta/jobs
touch beta/doomed
expect 0 'is complete: 604,144 mazes, 29,603,056 cases' \
  "${remote[@]}" --hosts hosts --shards 4 --out swept sweep --max-cells 12
[[ -s beta/jobs ]] || fail "beta was to be lost during a shard, and got none"

expect 0 'All 3 shards' "${remote[@]}" --host : --host beta --shards 3 --out mixed sweep --max-cells 9

# The earlier, complete sweep in this folder must not hide that nothing ran.
expect 3 'no shard finished' "${remote[@]}" --host beta --shards 4 --out swept sweep --max-cells 12
