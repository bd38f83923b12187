# shellcheck shell=bash
# What every script starts from. The scripts keep to bash 3.2, which macOS ships.
set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export CARGO_TARGET_DIR=$ROOT/target
export CLIENT=${HEXFALL_COMMAND:-$ROOT/target/release/hexfall}
export MODULE=$ROOT/target/wasm32-unknown-unknown/release/hexfall_module.wasm
export TOOL_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/hexfall

say() { printf '%s\n' "$*" >&2; }

die() {
  say "error: $*"
  exit 1
}

# Prints the comment at the top of the running script, which is its manual.
usage() { sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"; }

usage_error() {
  say "error: $*"
  say
  usage >&2
  exit 2
}

have() { command -v "$1" >/dev/null 2>&1; }

# Runs a command, showing its standard error only if it fails.
quietly() {
  local errors
  { errors=$("$@" 2>&1 >&3); } 3>&1 || { say "$errors" && return 1; }
}

absolute() {
  case $1 in
    /*) printf '%s\n' "$1" ;;
    *) printf '%s\n' "$PWD/$1" ;;
  esac
}

# side_by_side FUNCTION...: runs them all at once, so that no core idles while one works on a single
# thread. The first speaks as it goes, and each other when it has ended.
side_by_side() {
  local lane logs pids=() failed=
  logs=$(mktemp -d)
  # A shell has the commands that it starts in the background ignore Ctrl-C.
  trap 'trap "" TERM && kill -TERM 0; exit 130' INT
  "$1" &
  pids+=($!)
  for lane in "${@:2}"; do
    "$lane" >"$logs/$lane" 2>&1 &
    pids+=($!)
  done
  for lane in "$@"; do
    wait "${pids[0]}" || failed+=" $lane"
    pids=("${pids[@]:1}")
    [ ! -f "$logs/$lane" ] || cat "$logs/$lane" >&2
  done
  trap - INT
  rm -rf "$logs"
  [ -z "$failed" ] || die "this failed:$failed"
}
