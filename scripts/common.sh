# shellcheck shell=bash
# What the scripts share. Everything here writes to standard error and reads no input.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

# N stands for the version of clang that this system has.
build_packages=(cmake ninja-build pkg-config g++ clang-N libclang-N-dev libclang-rt-N-dev llvm-N
  llvm-N-dev libbdd-dev
  libboost-program-options-dev libfmt-dev nlohmann-json3-dev libpugixml-dev librapidcheck-dev
  libseccomp-dev libutf8proc-dev libxxhash-dev libgmp-dev libyaml-cpp-dev libarchive-dev
  libkainjow-mustache-dev libuchardet-dev)

fail() {
  echo "${0##*/}: $*" >&2
  exit 3
}

too_old() {
  fail "this system is too old: $*. Debian 12 and 13 have all that is needed."
}

as_root() {
  if ((EUID == 0)); then "$@"; else command -v sudo >/dev/null && sudo "$@"; fi </dev/null >&2
}

update_package_lists() {
  [[ -z ${lists_are_fresh:-} ]] || return 0
  lists_are_fresh=yes
  # One unreachable source fails the update, and need not fail the installation.
  as_root apt-get update -qq || true
}

is_on_offer() {
  [[ $(LC_ALL=C apt-cache policy "$1" 2>/dev/null) == *'Candidate: '[0-9]* ]]
}

# Sets clang_version to one that is installed, or else to one that can be.
choose_clang() {
  [[ -z ${clang_version:-} ]] || return 0
  local versions
  mapfile -t versions < <(grep '^[0-9]' "$root/cmake/clang_versions.txt")
  for clang_version in "${versions[@]}"; do
    command -v "clang++-$clang_version" >/dev/null && return
  done
  update_package_lists
  for clang_version in "${versions[@]}"; do
    is_on_offer "clang-$clang_version" && return
  done
  is_on_offer clang && too_old "it offers no clang of these versions: ${versions[*]}"
  clang_version=${versions[0]} # there are no package lists to ask
}

# Installs the Debian packages that are missing, or says which they are.
need_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian. If the next step fails, install your system's: ${*/-N/}" >&2
    return
  fi
  choose_clang
  set -- "${@/-N/-$clang_version}"
  local installed package missing=()
  installed=$(dpkg-query -W -f '${Package} ${db:Status-Status}\n' "$@" 2>/dev/null || true)
  for package; do
    [[ $'\n'$installed == *$'\n'"$package installed"* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  local advice="install these packages and run it again: ${missing[*]}"
  ((EUID == 0)) || command -v sudo >/dev/null || fail "$advice"
  echo "Installing ${missing[*]}" >&2
  update_package_lists
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
    -o DPkg::Lock::Timeout=300 --no-install-recommends "${missing[@]}" || fail "$advice"
}

# need_version TOOL LEAST FOUND
need_version() {
  printf '%s\n' "$2" "$3" | sort --version-sort --check=quiet ||
    too_old "Tempter needs $1 $2 or later, and found ${3:-none}"
}

# build FOLDER TARGET [CMAKE_OPTION...]. It is silent if the target is up to date.
build() {
  local folder=$root/$1 target=$2
  shift 2
  need_packages "${build_packages[@]}"
  if [[ ! -f $folder/build.ninja ]]; then
    need_version CMake 3.25 "$(cmake --version | sed -n 's/^cmake version //p')"
    need_version g++ 12 "$(g++ -dumpfullversion)" # clang uses its C++ library
  fi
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
