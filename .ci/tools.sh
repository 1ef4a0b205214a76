# shellcheck shell=bash
# Source this file to find the programs that CI needs.

# conda_tool VARIABLE PROGRAM SPEC
# Exports VARIABLE as the path of PROGRAM. A value that is already set wins. Otherwise conda-forge's package SPEC is
# installed, once, into a folder of its own under LIACL_TOOLS.
conda_tool() {
  local variable=$1 program=$2 spec=$3
  local prefix="${LIACL_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/liacl-tools}/${spec//[^A-Za-z0-9.]/-}"

  if [[ -z ${!variable:-} ]]; then
    # The marker tells a finished installation from one that was interrupted.
    if [[ ! -e $prefix/.installed ]]; then
      if ! command -v micromamba >/dev/null; then
        echo "$program is needed. Set $variable to its path, or install micromamba so that it can be fetched." >&2
        return 1
      fi
      rm -rf "$prefix"
      micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$spec" >&2 || return
      touch "$prefix/.installed"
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
  local variable=$1 program=$2 as_root=()
  if [[ -z ${!variable:-} ]] && ! command -v "$program" >/dev/null; then
    if ! command -v apt-get >/dev/null; then
      echo "$program is needed. Install it, or set $variable to its path." >&2
      return 1
    fi
    ((EUID == 0)) || as_root=(sudo)
    ${as_root[@]+"${as_root[@]}"} sh -c "apt-get update -qq &&
      DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $program" >/dev/null || return
  fi
  export "$variable=${!variable:-$(command -v "$program")}"
}
