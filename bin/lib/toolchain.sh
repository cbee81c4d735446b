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
    needed="Node.js 24 (or 22.19) is needed, and PATH has $(node --version 2>/dev/null || echo none)"
    echo "crivo: $needed. Getting Node.js 24 into $cache" >&2
    install_tool node install_node || fail "$needed. It could not be fetched: install it and run this again."
  fi
  export PATH="$cache/node/bin:$PATH"
}

# build.ts fetches pnpm when the one on PATH is not the one that package.json names. Run from the project's root.
use_cached_pnpm() {
  PATH=$cache/$(node -p 'require("./package.json").packageManager.replace("@", "-")')/node_modules/.bin:$PATH
}

# Debian's Python comes without ensurepip, and can't make a virtual environment until it is added.
is_current_python() {
  "$1" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

install_python() {
  conda_install "$1" python=3.12
}

install_requirements() {
  "$python" -m venv "$1" || return 1
  folder=$1
  set --
  for file in $requirements; do set -- "$@" -r "$file"; done
  "$folder/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile "$@" </dev/null >&2
}

# python_environment KIND: prints the interpreter of a virtual environment that holds every
# packages/*/requirements-KIND.txt. It is made again when one of them changes. Run from the project's root.
python_environment() {
  requirements=$(echo packages/*/requirements-"$1".txt)
  # shellcheck disable=SC2086 # a list of paths without spaces
  name=python-$1-$(cat $requirements | cksum | cut -d ' ' -f 1)
  if [ ! -x "$cache/$name/bin/python" ]; then
    python=python3
    is_current_python "$python" || python=$cache/python/bin/python
    is_current_python "$python" || install_tool python install_python ||
      fail "Python 3.11 or later, with venv, is needed and could not be fetched. Install it and run this again."
    echo "crivo: getting the Python packages in $requirements" >&2
    install_tool "$name" install_requirements || fail "could not install the Python packages in $requirements."
  fi
  echo "$cache/$name/bin/python"
}
