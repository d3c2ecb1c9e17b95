# Sourced by the other scripts. Each `need_*` installs what a fresh machine lacks, or names the step that it cannot take.

cannot() {
  echo "listwright: $1" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

# Installs Debian packages, where that needs no password.
apt_install() {
  local as_root=()
  [[ $(id -u) == 0 ]] || as_root=(sudo -n)
  has apt-get && "${as_root[@]}" apt-get update -qq &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2
}

has_rust_targets() {
  local target
  for target; do [[ -d $(rustc --print target-libdir --target "$target") ]] || return; done
}

need_rust() { need_rust_targets wasm32-unknown-unknown; }

need_rust_targets() {
  has cargo || cannot 'Rust is missing. Install it from https://rustup.rs and run this again.'
  # On Windows, Rust finds Microsoft's compiler by itself.
  has cc || [[ $OSTYPE == msys* || $OSTYPE == cygwin* ]] || apt_install build-essential ||
    cannot 'A C compiler is missing. Install one and run this again.'
  has_rust_targets "$@" || rustup target add "$@" || rust_from_conda "$@" ||
    cannot "A Rust target is missing. Run: rustup target add $*"
}

# For a machine on which rustup cannot add targets.
rust_from_conda() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/listwright/rust action=create
  export PATH=$prefix/bin:$PATH
  [[ ! -x $prefix/bin/cargo ]] || action=install
  has_rust_targets "$@" && return
  has micromamba && micromamba "$action" -q -y -p "$prefix" -c conda-forge rust=1.96 "${@/#/rust-std-}" >&2 || return
  hash -r
  has_rust_targets "$@"
}

need_rust_linters() {
  cargo fmt --version >/dev/null 2>&1 && cargo clippy --version >/dev/null 2>&1 ||
    rustup component add rustfmt clippy || cannot 'rustfmt or clippy is missing. Run: rustup component add rustfmt clippy'
}

need_chromium() {
  [[ -n ${CHROMIUM:-} ]] || has chromium || has chromium-browser || apt_install chromium ||
    cannot 'Chromium is missing. Install it, or name it in CHROMIUM, and run this again.'
}

need_process_tools() {
  has ps && has ss && has unshare || apt_install procps iproute2 util-linux ||
    cannot 'The tests need ps, ss and unshare. Install procps, iproute2 and util-linux.'
}

need_npm_packages() {
  has npm || cannot 'Node is missing. Install Node 20.12 or later from https://nodejs.org and run this again.'
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --ignore-scripts --no-audit --no-fund >&2
}
