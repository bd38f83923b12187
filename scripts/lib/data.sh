# shellcheck shell=bash
# Looks after a host's data folder: which host may open it, its backups and its logs.

# Each log is cut to its newer half when it passes this, and only the newest days' logs are kept.
LOG_LIMIT_KB=${HEXFALL_LOG_LIMIT_KB:-16384}
LOG_DAYS=3

# Prints the version of the host that last opened DATA, if any has.
data_version() {
  [ ! -f "$DATA/data/metadata.toml" ] || sed -n 's/^version = "\(.*\)"$/\1/p' "$DATA/data/metadata.toml"
}

# host_version FOLDER
host_version() { "$1/spacetimedb-cli" --version | sed -n 's/.*tool version \([^;]*\);.*/\1/p'; }

# A host rewrites a folder of an older minor version as it starts, and the older one then refuses it.
opens_as_it_is() {
  local made host
  made=$(data_version) host=$(host_version "$1")
  [ -z "$made" ] || [ "${made%.*}" = "${host%.*}" ]
}

# Sets HEXFALL_SPACETIME_DIR to the host that made DATA, unless the user asks for an upgrade.
find_host_for_data() {
  local named=${HEXFALL_SPACETIME_DIR:-} made
  made=$(data_version)
  find_spacetime
  if opens_as_it_is "$HEXFALL_SPACETIME_DIR"; then
    return
  elif [ -n "${UPGRADE_HOST:-}" ]; then
    back_up_data "$made"
  elif [ -z "$named" ] && [ "$made" = "$SPACETIME_VERSION" ]; then
    say "SpacetimeDB $made made $DATA, so that one runs it. --upgrade-host moves it to yours."
    HEXFALL_SPACETIME_DIR=$BUILT_SPACETIME/bin
    holds_spacetime "$HEXFALL_SPACETIME_DIR" || build_spacetime
  else
    die "SpacetimeDB $made made $DATA, and $(host_version "$HEXFALL_SPACETIME_DIR") would convert it for good." \
      "Set HEXFALL_SPACETIME_DIR to a folder with $made, or give --upgrade-host, which makes a backup first"
  fi
}

# back_up_data VERSION
back_up_data() {
  local backup
  backup=$DATA/backups/$1-$(date -u +%Y%m%dT%H%M%SZ).tar.gz
  if ! (umask 077 && mkdir -p "$DATA/backups" && tar -czf "$backup.part" -C "$DATA" --exclude ./backups .); then
    rm -f "$backup.part"
    die "cannot write the backup $backup, so $DATA stays as it is"
  fi
  mv "$backup.part" "$backup"
  say "Backed up $DATA to $backup."
}

# The host logs every refused call, and has no limit of its own. It appends, so cutting is safe.
trim_logs() {
  local log folder logs
  for folder in "$DATA"/data/replicas/*/module_logs; do
    logs=("$folder"/*.log)
    [ ${#logs[@]} -le $LOG_DAYS ] || rm -f "${logs[@]:0:${#logs[@]}-LOG_DAYS}"
  done
  find "$DATA/host.log" "$DATA"/data/replicas/*/module_logs -name '*.log' -size "+${LOG_LIMIT_KB}k" 2>/dev/null |
    while IFS= read -r log; do
      tail -c $((LOG_LIMIT_KB * 512)) "$log" | sed 1d >"$DATA/log.part"
      : >"$log"
      cat "$DATA/log.part" >>"$log"
      rm -f "$DATA/log.part"
    done
}

# trim_logs_while PID
trim_logs_while() {
  while kill -0 "$1" 2>/dev/null; do
    trim_logs || true
    sleep 2
  done
}
