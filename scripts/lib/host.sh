# shellcheck shell=bash
# A private host on loopback. Its data folder holds all that belongs to it:
#
#   data/ keys/  the databases, and the keys that sign identities
#   cli.toml     the owner's token
#   databases    how many are linked, if there are several
#   host.log     what the host printed
#   backups/     the folder as it was before each upgrade of the host
#   running      while it runs: its process id, its port and the folder of its programs

. "$ROOT/scripts/lib/data.sh"

DATABASE=hexfall
DATABASES=1
PORT=3000
DATA=$ROOT/.hexfall
# For scripts/spacetime: one file for each running host, named by port, that holds its data folder.
HOSTS=$ROOT/.hexfall/hosts
START_TIMEOUT_SECONDS=60

export NO_PROXY=127.0.0.1${NO_PROXY:+,$NO_PROXY}

# Reads --port, --data, --game, --databases and --upgrade-host. What follows `--` is left in REST.
parse_host_options() {
  local data=
  REST=() GAME=
  while [ $# -gt 0 ]; do
    case $1 in
      --port=* | --data=* | --game=* | --databases=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
      --port | --data | --game | --databases)
        [ -n "${2:-}" ] || usage_error "$1 needs a value"
        case $1 in
          --port) set_port "$2" ;;
          --data) data=$(absolute "$2") ;;
          --databases) DATABASES=$2 ;;
          --game) GAME=$(absolute "$2") ;;
        esac
        shift 2
        ;;
      --upgrade-host) export UPGRADE_HOST=yes && shift ;;
      --) REST=("${@:2}") && export REST && break ;;
      -h | --help) usage && exit ;;
      *) usage_error "unknown option $1" ;;
    esac
  done
  [[ $DATABASES =~ ^[1-9]$ ]] || usage_error "--databases takes a number from 1 to 9, not $DATABASES"
  if [ -n "$GAME" ]; then
    [ -f "$GAME/Cargo.toml" ] || usage_error "--game takes the folder of a crate, and $GAME has no Cargo.toml"
    DATA=$GAME/.hexfall
  fi
  DATA=${data:-$DATA}
}

# Builds the sample game's module, or that of --game, and sets MODULE to its wasm.
build_module() {
  if [ -z "$GAME" ]; then
    "$ROOT/scripts/build" module
    return
  fi
  MODULE=$(cd "$GAME" && with_wasm_toolchain cargo build --release --target "$WASM_TARGET" \
    --message-format json-render-diagnostics | sed -n 's/.*"\([^"]*\.wasm\)".*/\1/p' | tail -n 1)
  [ -n "$MODULE" ] || die "$GAME builds no wasm module. Its crate-type must be cdylib"
}

set_port() {
  if ! [[ $1 =~ ^[1-9][0-9]{0,4}$ ]] || [ "$1" -gt 65535 ]; then
    usage_error "--port takes a number from 1 to 65535, not $1"
  fi
  PORT=$1
}

url() { printf 'http://127.0.0.1:%s\n' "$PORT"; }

port_is_open() { (exec 3<>"/dev/tcp/127.0.0.1/$PORT") 2>/dev/null; }

# If a host is running on DATA, takes over its port and its programs.
find_running_host() {
  local pid port programs
  [ -f "$DATA/running" ] && read -r pid port programs <"$DATA/running" || return 1
  # The id may have passed to another program since a crash.
  [[ $(ps -ww -o args= -p "$pid") == *spacetimedb-standalone* ]] || return 1
  PORT=$port HEXFALL_SPACETIME_DIR=$programs
}

owner_cli() { "$HEXFALL_SPACETIME_DIR/spacetimedb-cli" --config-path "$DATA/cli.toml" "$@"; }

# Runs a CLI command against the host. It runs outside the project, because the 2.x CLI reads
# its arguments differently where it finds spacetime.json.
on_host() { (cd / && owner_cli "$1" -s "$(url)" "${@:2}"); }

# Fails early, before any long build, if the host could not start.
check_host_can_start() {
  if find_running_host; then die "a host is already running on $DATA, at $(url)"; fi
  if port_is_open; then die "port $PORT is in use. Stop what listens there, or pick another with --port"; fi
}

start_host() {
  check_host_can_start
  (umask 077 && mkdir -p "$DATA" "$HOSTS") || die "cannot make the data folder $DATA"
  trap stop_host EXIT
  trap 'exit 129' HUP
  trap 'exit 130' INT
  trap 'exit 143' TERM
  # The host must outlive Ctrl-C and a closed terminal, until stop_host has let it flush.
  (
    trap '' HUP INT
    # Each player is an open file, and a shell often allows only 1,024.
    ulimit -n hard 2>/dev/null || true
    # Its own folder of logs would repeat host.log.
    export SPACETIMEDB_DISABLE_DISK_LOGGING=1
    exec "$HEXFALL_SPACETIME_DIR/spacetimedb-standalone" start --data-dir "$DATA/data" \
      --jwt-key-dir "$DATA/keys" --listen-addr "127.0.0.1:$PORT"
  ) </dev/null >>"$DATA/host.log" 2>&1 &
  HOST_PID=$!
  trim_logs_while "$HOST_PID" </dev/null >/dev/null 2>&1 &

  local deadline=$((SECONDS + START_TIMEOUT_SECONDS))
  until port_is_open; do
    if ! kill -0 "$HOST_PID" 2>/dev/null || [ "$SECONDS" -ge "$deadline" ]; then
      tail -n 15 "$DATA/host.log" >&2
      die "the host did not start. Its whole log is $DATA/host.log"
    fi
    sleep 0.1
  done
  HOST_IS_UP=yes
  printf '%s %s %s\n' "$HOST_PID" "$PORT" "$HEXFALL_SPACETIME_DIR" >"$DATA/running"
  printf '%s\n' "$DATA" >"$HOSTS/$PORT"
}

stop_host() {
  trap '' HUP INT TERM
  if [ -n "${HOST_PID:-}" ] && kill -0 "$HOST_PID" 2>/dev/null; then
    # The 1.2 host flushes every half second, and not when it is told to stop.
    sleep 1
    kill "$HOST_PID" 2>/dev/null || true
    wait "$HOST_PID" 2>/dev/null || true
  fi
  [ -z "${HOST_IS_UP:-}" ] || rm -f "$DATA/running" "$HOSTS/$PORT"
}

# The host's warnings are shown, and any question of its is the user's to answer.
publish_module() {
  if ! grep -qs '^spacetimedb_token' "$DATA/cli.toml"; then
    (cd / && quietly owner_cli login --server-issued-login "$(url)" >/dev/null) || die "the host gave no identity"
  fi
  local number name names=()
  # Those that were linked before stay so, since they may have players.
  if [ -f "$DATA/databases" ] && [ "$(cat "$DATA/databases")" -gt "$DATABASES" ]; then DATABASES=$(cat "$DATA/databases"); fi
  for ((number = 1; number <= DATABASES; number++)); do
    name=$DATABASE-$number
    name=${name%-1}
    names+=("$(url)/$name")
    on_host publish -b "$MODULE" "$name" >&2 || die "the module was not published. The world in $DATA is unchanged"
    # An idle database notices a new module when somebody connects, which any call does.
    on_host call "$name" request_chunks '[]' >/dev/null 2>&1 || true
  done
  [ "$DATABASES" -gt 1 ] || return 0
  echo "$DATABASES" >"$DATA/databases"
  "$ROOT/scripts/build" client
  HEXFALL_TOKEN=$("$ROOT/scripts/spacetime" --data "$DATA" token) "$CLIENT" link "${names[@]}" >&2
}
