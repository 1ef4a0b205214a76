# shellcheck shell=bash
# Source this file to find the programs that CI needs.

tools_folder() {
  echo "${LIACL_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/liacl-tools}"
}

# one_at_a_time NAME COMMAND...
# Runs COMMAND while no other script runs one under the same NAME. Without flock it just runs it.
one_at_a_time() {
  local lock
  lock=$(tools_folder)/$1.lock
  shift
  mkdir -p "$(tools_folder)" || return
  (
    if command -v flock >/dev/null; then flock 9 || exit; fi
    "$@" 9>&-
  ) 9>"$lock"
}

# install_from_conda PREFIX SPEC
install_from_conda() {
  # The marker tells a finished installation from one that was interrupted.
  [[ -e $1/.installed ]] && return
  rm -rf "$1"
  micromamba create --quiet --yes --prefix "$1" --override-channels --channel conda-forge "$2" >&2 || return
  touch "$1/.installed"
}

# install_from_debian PROGRAM
install_from_debian() {
  local as_root=()
  command -v "$1" >/dev/null && return
  ((EUID == 0)) || as_root=(sudo)
  ${as_root[@]+"${as_root[@]}"} sh -c "apt-get update -qq &&
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $1" >/dev/null
}

# install_from_npm PREFIX PACKAGE
# Only unpacks the package, so none of its scripts run.
install_from_npm() {
  local archive
  [[ -e $1/.installed ]] && return
  rm -rf "$1"
  mkdir -p "$1"
  archive=$1/$(cd "$1" && npm pack --silent "$2") || return
  tar -xzf "$archive" -C "$1" || return
  rm "$archive"
  touch "$1/.installed"
}

# conda_tool VARIABLE PROGRAM SPEC
# Exports VARIABLE as the path of PROGRAM. A value that is already set wins. Otherwise conda-forge's package SPEC is
# installed, once, into a folder of its own under LIACL_TOOLS.
conda_tool() {
  local variable=$1 program=$2 spec=$3
  local prefix
  prefix=$(tools_folder)/${spec//[^A-Za-z0-9.]/-}

  if [[ -z ${!variable:-} ]]; then
    if [[ ! -e $prefix/.installed ]]; then
      if ! command -v micromamba >/dev/null; then
        echo "$program is needed. Set $variable to its path, or install micromamba so that it can be fetched." >&2
        return 1
      fi
      one_at_a_time conda install_from_conda "$prefix" "$spec" || return
    fi
    printf -v "$variable" %s "$prefix/bin/$program"
  fi
  if ! command -v "${!variable}" >/dev/null; then
    echo "$variable is ${!variable}, which is not a program." >&2
    return 1
  fi
  export "$variable=$(command -v "${!variable}")"
}

# debian_tool VARIABLE PROGRAM
# Exports VARIABLE as the path of PROGRAM. A value that is already set wins, then PATH, then Debian's package.
debian_tool() {
  local variable=$1 program=$2
  if [[ -z ${!variable:-} ]] && ! command -v "$program" >/dev/null; then
    if ! command -v apt-get >/dev/null; then
      echo "$program is needed. Install it, or set $variable to its path." >&2
      return 1
    fi
    one_at_a_time debian install_from_debian "$program" || return
  fi
  export "$variable=${!variable:-$(command -v "$program")}"
}

# npm_file VARIABLE PACKAGE FILE
# Exports VARIABLE as the path of FILE in npm's PACKAGE. A value that is already set wins.
npm_file() {
  local variable=$1 package=$2 file=$3
  local prefix
  prefix=$(tools_folder)/${package//[^A-Za-z0-9.]/-}
  if [[ -z ${!variable:-} && ! -e $prefix/.installed ]]; then
    one_at_a_time npm-pack install_from_npm "$prefix" "$package" || return
  fi
  export "$variable=${!variable:-$prefix/package/$file}"
}

need_claude_code() {
  npm_file CLAUDE_CODE @anthropic-ai/claude-code-linux-x64@2.1.358 claude
}

# with_loopback_only COMMAND...
# For real agents, which must reach nothing but the test's own server. So there is no way to run without it.
with_loopback_only() {
  if ! command -v ip >/dev/null; then
    echo "ip is needed. Install iproute2." >&2
    return 1
  fi
  unshare --net --map-root-user sh -c 'ip link set lo up && exec "$@"' sh "$@"
}
