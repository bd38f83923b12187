# shellcheck shell=bash
# Finds, or else installs, SpacetimeDB and a Rust toolchain that targets wasm.

# `hexfall-host` looks for the folders of these two versions too.
SPACETIME_VERSION=1.2.0
CONDA_RUST_VERSION=1.96.0
WASM_TARGET=wasm32-unknown-unknown
BUILT_SPACETIME=$TOOL_CACHE/spacetimedb-$SPACETIME_VERSION

need_cargo() { have cargo || die "cargo is not installed. Get Rust from https://rustup.rs"; }

need_node() {
  have npm || die "Node.js is not installed. Get 20.19 or later from https://nodejs.org"
  node -e 'const [major, minor] = process.versions.node.split(".").map(Number);
    process.exit(major * 100 + minor < 2019 ? 1 : 0)' ||
    die "Node.js $(node --version) is too old. Get 20.19 or later from https://nodejs.org"
}

# The SDK and the host both link to the system's TLS library.
need_openssl() {
  [ "$(uname)" = Linux ] && [ -z "${OPENSSL_DIR:-}" ] || return 0
  pkg-config --exists openssl 2>/dev/null ||
    die "pkg-config or the OpenSSL headers are missing. On Debian: apt install pkg-config libssl-dev"
}

holds_spacetime() { [ -x "$1/spacetimedb-standalone" ] && [ -x "$1/spacetimedb-cli" ]; }

# Prints the folder of the user's own SpacetimeDB. `spacetime` is a launcher, and its version text
# names the real CLI, which lies beside the host.
installed_spacetime() {
  have spacetime || return 1
  local cli dir
  cli=$(spacetime --version 2>/dev/null | sed -n 's/.*Path: //p')
  for dir in "${cli%/*}" "${XDG_DATA_HOME:-$HOME/.local/share}/spacetime/bin/current"; do
    if holds_spacetime "$dir"; then
      printf '%s\n' "$dir"
      return
    fi
  done
  return 1
}

# The host's crates that a transaction, a message or a module's compilation runs through. Only
# these are optimised.
BUSY_CRATES=(
  spacetimedb-{standalone,core,table,sats,lib,primitives,commitlog,durability,execution,subscription}
  spacetimedb-{client-api,client-api-messages,physical-plan,schema,data-structures}
  wasmtime cranelift-{codegen,frontend,entity,bforest,bitset} regalloc2 wasmparser
  tokio tungstenite bytes brotli miniz_oxide blake3 crc32c crc32fast keccak
  prometheus tracing-{core,log,subscriber} foldhash hex second-stack zstd-sys
  parking_lot parking_lot_core rayon-core crossbeam-{deque,epoch} tikv-jemallocator tikv-jemalloc-sys
)

# install_program CRATE [OPTIONS FOR cargo]
install_program() (
  # Linux has the system's OpenSSL, which the host would otherwise compile again.
  [ "$(uname)" != Linux ] || export OPENSSL_NO_VENDOR=1
  cd / || exit
  # A lasting build folder lets an interrupted build go on where it stopped.
  CFLAGS=-g0 cargo install --locked --root "$BUILT_SPACETIME" --target-dir "$BUILT_SPACETIME/build" \
    --config profile.release.opt-level=0 "$1@$SPACETIME_VERSION" "${@:2}" >&2 ||
    die "SpacetimeDB did not build; the compiler's message is above"
)

build_spacetime() {
  local crate optimised=()
  need_cargo
  need_openssl
  for crate in "${BUSY_CRATES[@]}"; do optimised+=(--config "profile.release.package.$crate.opt-level=2"); done
  say "Building SpacetimeDB $SPACETIME_VERSION into $BUILT_SPACETIME. This happens once."
  say "The quick way: stop, install it from https://spacetimedb.com/install, and run this again."
  say "Part 1 of 2: the host, which takes 6 to 9 minutes on two cores."
  install_program spacetimedb-standalone "${optimised[@]}" || exit
  say "Part 2 of 2: its command line, which takes 2 or 3 minutes."
  install_program spacetimedb-cli || exit
  rm -rf "$BUILT_SPACETIME/build"
}

# Sets HEXFALL_SPACETIME_DIR to a folder that holds the host and the CLI.
find_spacetime() {
  if [ -n "${HEXFALL_SPACETIME_DIR:-}" ]; then
    holds_spacetime "$HEXFALL_SPACETIME_DIR" ||
      die "HEXFALL_SPACETIME_DIR is $HEXFALL_SPACETIME_DIR, which must hold spacetimedb-standalone and spacetimedb-cli"
    HEXFALL_SPACETIME_DIR=$(absolute "$HEXFALL_SPACETIME_DIR")
  elif ! HEXFALL_SPACETIME_DIR=$(installed_spacetime); then
    HEXFALL_SPACETIME_DIR=$BUILT_SPACETIME/bin
    holds_spacetime "$HEXFALL_SPACETIME_DIR" || build_spacetime
  fi
  export HEXFALL_SPACETIME_DIR
}

targets_wasm() { [ -d "$(rustc --print target-libdir --target "$WASM_TARGET" 2>/dev/null)" ]; }

# Runs a command with a toolchain that targets wasm first on its PATH.
with_wasm_toolchain() {
  local conda=$TOOL_CACHE/rust-wasm-$CONDA_RUST_VERSION
  need_cargo
  if targets_wasm; then
    "$@"
  elif [ ! -x "$conda/bin/cargo" ] && have rustup && rustup target add "$WASM_TARGET" >&2; then
    "$@"
  else
    [ -x "$conda/bin/cargo" ] || conda_install "$conda" \
      "rust=$CONDA_RUST_VERSION" "rust-std-$WASM_TARGET=$CONDA_RUST_VERSION" ||
      die "Rust's $WASM_TARGET target is missing. Install it with: rustup target add $WASM_TARGET"
    PATH=$conda/bin:$PATH "$@"
  fi
}

# build_wasm PACKAGE [OPTIONS FOR cargo]
build_wasm() { with_wasm_toolchain cargo build --release --target "$WASM_TARGET" -p "$@"; }

# build_native [OPTIONS FOR cargo]
build_native() { cargo build --release --config profile.release.lto=false "$@"; }

# unpack_packages FOLDER: packs the crates that a game or a client depends on, and unpacks them there.
# Cargo's own verification is left out, since it takes a crate that it has seen before from its cache.
unpack_packages() {
  local crate packages=(-p hexfall-server -p hexfall-host -p hexfall-testing)
  for crate in "$ROOT"/shared/*; do packages+=(-p "hexfall-${crate##*/}"); done
  rm -rf "$CARGO_TARGET_DIR/package"
  cargo package --quiet --locked --allow-dirty --no-verify "${packages[@]}"
  for crate in "$CARGO_TARGET_DIR"/package/*.crate; do tar -xzmf "$crate" -C "$1"; done
}

# Prints the URL of a repository with the checkout's crates as they are now. Equal files give an
# equal commit, which cargo need not build again.
commit_checkout() (
  export GIT_DIR=$CARGO_TARGET_DIR/new-game/hexfall.git
  rm -rf "$GIT_DIR" && git init --quiet --bare "$GIT_DIR"
  export GIT_WORK_TREE=$ROOT
  for role in AUTHOR COMMITTER; do
    export "GIT_${role}_NAME=test" "GIT_${role}_EMAIL=" "GIT_${role}_DATE=2000-01-01T00:00Z"
  done
  cd "$ROOT" || exit
  git add Cargo.toml Cargo.lock shared server-module examples/homestead migrations/*/homestead \
    client/Cargo.toml client/src/lib.rs client/web/{bindgen,bridge,studio,values} 'e2e/*Cargo.toml' 'e2e/*/lib.rs'
  git update-ref HEAD "$(git commit-tree -m test "$(git write-tree)")"
  printf 'file://%s' "$GIT_DIR"
)

# conda_install FOLDER PACKAGE...
conda_install() {
  have micromamba || return 1
  say "Installing ${*:2} into $1"
  micromamba create --quiet --yes --channel conda-forge --prefix "$@" >&2
}
