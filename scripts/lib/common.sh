# shellcheck shell=bash
# What every script starts from. The scripts keep to bash 3.2, which macOS ships.
set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export CARGO_TARGET_DIR=$ROOT/target
export CLIENT=$ROOT/target/release/hexfall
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
