#!/bin/sh
# Builds dist/, the package that npm installs. npm cannot install this workspace, so pnpm does, and dist/ takes copies.
set -eu

if [ "${1:-}" = --if-fetched ]; then
  # `prepare` is the only script that npm runs for a git URL. It also runs on every install here, and on `npm pack`.
  case "${npm_config_user_agent:-}" in pnpm/*) exit 0 ;; esac
  if [ "${npm_command:-}" = pack ] || [ "${INIT_CWD:-}" -ef . ]; then exit 0; fi
fi

# `npm pack` prints the tarball's name, and nothing else may.
exec >&2
# The flags of the npm command that led here are not meant for these.
unset NODE_ENV npm_config_global npm_config_location npm_config_omit npm_config_dry_run npm_config_json
npx --yes pnpm install --frozen-lockfile
npx --yes pnpm turbo run build --filter=medalist...
node --import tsx --conditions=medalist-source scripts/assemble.ts
