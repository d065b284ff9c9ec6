#!/bin/sh
# `pnpm medalist`. As a bin of the root, pnpm finds it from inside the other packages too, where a root script is not seen.
set -e
export INIT_CWD="${INIT_CWD:-$PWD}"
cd -P "$(dirname "$0")"
exec ../../scripts/run-app.sh "$@"
