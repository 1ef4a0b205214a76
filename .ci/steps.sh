# shellcheck shell=bash
# Source this file from a script whose steps are functions named step_NAME, and end the script with run_steps.
# shellcheck source=.ci/tools.sh
source .ci/tools.sh

# Each step is a process of its own, so that a failure ends it and no other.
run_logged() {
  local script=$1 name=$2
  local log=$logs/$name status=0 verdict=passed
  "$BASH" "$script" "$name" >"$log" 2>&1 </dev/null || status=$?
  ((status == 0)) || verdict=FAILED
  echo "== $script $name: $verdict after $SECONDS s" >"$log.title"
  one_at_a_time output cat "$log.title" "$log"
  return "$status"
}

run_side_by_side() {
  local script=$1 names=("${@:2}") jobs=() failed=() name index
  logs=$(mktemp -d)
  trap 'rm -rf "$logs"' EXIT
  # Without job control a background step ignores Ctrl-C. With it, each has a process group that can be ended.
  set -m
  for name in "${names[@]}"; do
    run_logged "$script" "$name" &
    jobs+=("$!")
  done
  set +m
  trap 'kill -INT -- "${jobs[@]/#/-}" 2>/dev/null; wait; exit 130' INT TERM

  for index in "${!jobs[@]}"; do
    wait "${jobs[index]}" || failed+=("${names[index]}")
  done
  ((${#failed[@]} == 0)) && return
  echo "These steps of $script failed: ${failed[*]}" >&2
  return 1
}

# run_steps SCRIPT NAME...
# Several steps run side by side, and each prints its output when it ends. A single step prints as it goes.
run_steps() {
  local script=$1 name
  shift
  for name in "$@"; do
    declare -F "step_$name" >/dev/null && continue
    echo "There is no step '$name'. See the top of $script." >&2
    exit 2
  done
  if (($# == 1)); then
    "step_$1"
  else
    run_side_by_side "$script" "$@"
  fi
}
