# shellcheck shell=sh disable=SC2154 # npm sets the variables
# The package's `prepare` script: builds dist/ when npm packs this folder, as it also does to install from a git URL.
. bin/lib/toolchain.sh

case $npm_package_resolved in
  # Dependencies were installed here, and nothing is being packed.
  "") exit 0 ;;
  # npm is linking to this folder. If that is its own clone of a git URL, it will delete it and report success.
  null)
    [ -z "$_PACOTE_NO_PREPARE_" ] || fail "to install from a git URL, add --install-links. Without it npm leaves a broken link."
    exit 0
    ;;
esac

# The build runs pnpm and npm, which would take these as meant for them.
unset npm_package_resolved npm_config_global npm_config_location npm_config_prefix npm_config_dry_run

use_current_node
node --disable-warning=ExperimentalWarning bin/lib/build.ts cli worker web &&
  node --disable-warning=ExperimentalWarning packaging/stage.ts
