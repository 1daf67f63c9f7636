# shellcheck shell=bash
# What the scripts share. Everything here writes to standard error and reads no input.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

build_packages=(cmake ninja-build pkg-config g++ clang-19 libclang-rt-19-dev llvm-19
  libboost-program-options-dev libfmt-dev nlohmann-json3-dev libpugixml-dev librapidcheck-dev
  libseccomp-dev libxxhash-dev libzip-dev)

fail() {
  echo "${0##*/}: $*" >&2
  exit 3
}

# Installs the Debian packages that are missing, or says which they are.
need_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian. If the next step fails, install your system's: $*" >&2
    return
  fi
  local installed package missing=() as_root=()
  installed=$(dpkg-query -W -f '${Package} ${db:Status-Status}\n' "$@" 2>/dev/null || true)
  for package; do
    [[ $'\n'$installed == *$'\n'"$package installed"* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  local advice="install these packages and run it again: ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "$advice"
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  # One unreachable source fails the update, and need not fail the installation.
  "${as_root[@]}" apt-get update -qq </dev/null >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
    -o DPkg::Lock::Timeout=300 --no-install-recommends "${missing[@]}" </dev/null >&2 ||
    fail "$advice"
}

# build FOLDER TARGET [CMAKE_OPTION...]. It is silent if the target is up to date.
build() {
  local folder=$root/$1 target=$2
  shift 2
  need_packages "${build_packages[@]}"
  mkdir -p "$folder"
  (
    flock 9 # two scripts may be started at once
    local cache=$folder/CMakeCache.txt
    if [[ ! -f $folder/build.ninja ]] || ! grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$cache"; then
      # A CXX in the environment would take libFuzzer away unasked.
      env -u CXX cmake --fresh -S "$root" -B "$folder" -G Ninja "$@" || exit
    elif (($#)); then
      cmake -B "$folder" -S "$root" "$@" >/dev/null || exit
    fi
    ninja -C "$folder" -j "$(nproc)" "$target" |
      sed -E '/^ninja: (Entering|no work)|Re-checking globbed/d'
  ) 9>"$folder/.lock" </dev/null >&2 || fail "the build failed"
}
