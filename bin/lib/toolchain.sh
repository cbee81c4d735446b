# shellcheck shell=sh
# Gets the programs that Crivo needs, without touching the system. Failures exit with 3: 1 and 2 are the gate's.

export NEXT_TELEMETRY_DISABLED=1 TURBO_TELEMETRY_DISABLED=1 CHECKPOINT_DISABLE=1

cache=${CRIVO_CACHE_DIR:-${XDG_CACHE_HOME:-${HOME:-$PWD}/.cache}/crivo}
case $cache in /*) ;; *) cache=$PWD/$cache ;; esac
export CRIVO_TOOLS_DIR="$cache"

fail() {
  echo "crivo: $1" >&2
  exit 3
}

has() {
  command -v "$1" >/dev/null 2>&1
}

# conda_install FOLDER PACKAGE
conda_install() {
  for conda in micromamba mamba conda; do
    has "$conda" && "$conda" create -q -y -p "$1" --override-channels -c conda-forge "$2" </dev/null >&2 && return 0
  done
  return 1
}

# install_tool NAME INSTALLER: INSTALLER fills a folder of its own, which is linked as $cache/NAME only once it is
# whole. So concurrent and interrupted runs need no lock.
install_tool() {
  if ! mkdir -p "$cache" || ! staging=$(mktemp -d "$cache/$1.XXXXXX"); then
    fail "can't write to $cache. Set CRIVO_CACHE_DIR to another folder."
  fi
  if "$2" "$staging/env"; then
    ln -sfn "$staging/env" "$cache/$1"
  else
    rm -rf "$staging"
    return 1
  fi
}

# undici and tsdown set this floor.
is_current_node() {
  version=$("$1" --version 2>/dev/null) || return 1
  version=${version#v}
  major=${version%%.*}
  minor=${version#*.}
  [ "$major" -ge 24 ] || { [ "$major" -eq 22 ] && [ "${minor%%.*}" -ge 19 ]; }
}

install_node() {
  conda_install "$1" nodejs=24 && return 0
  # This package's install script picks the binary for the platform.
  has npm && mkdir -p "$1" && echo '{"allowScripts": {"node": true}}' >"$1/package.json" &&
    npm install --prefix "$1" --no-audit --no-fund --no-update-notifier --ignore-scripts=false node@24 </dev/null >&2 &&
    ln -s node_modules/node/bin "$1/bin" && is_current_node "$1/bin/node"
}

use_current_node() {
  is_current_node node && return 0
  if ! is_current_node "$cache/node/bin/node"; then
    echo "crivo: getting Node.js 24 into $cache" >&2
    install_tool node install_node || fail "Node.js 24 (or 22.19) is needed, and could not be fetched. Install it and run this again."
  fi
  export PATH="$cache/node/bin:$PATH"
}

# build.ts fetches pnpm when the one on PATH is not the one that package.json names. Run from the project's root.
use_cached_pnpm() {
  PATH=$cache/$(node -p 'require("./package.json").packageManager.replace("@", "-")')/node_modules/.bin:$PATH
}
