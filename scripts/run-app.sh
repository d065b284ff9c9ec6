#!/bin/sh
# Runs the app in the current folder. Outside turbo nothing has built it, so build whenever a source file has changed.
set -e
root=$(cd "$(dirname "$0")/.." && pwd)
stamp=$root/node_modules/.medalist-built

is_built() {
  [ -f dist/main.js ] && [ -f "$stamp" ] &&
    [ -z "$(find "$root"/packages/*/src "$root"/apps/*/src -newer "$stamp" | head -n 1)" ]
}

if [ -z "${TURBO_HASH:-}" ] && ! is_built; then
  if ! log=$(cd "$root" && TURBO_TELEMETRY_DISABLED=1 node_modules/.bin/turbo run build 2>&1); then
    printf '%s\n' "$log" >&2
    exit 1
  fi
  touch "$stamp"
fi
exec node dist/main.js "$@"
