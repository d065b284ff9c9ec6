// The script that starts a bundle. It counts on nothing but a POSIX shell and a temporary folder.
import type { Build } from '@medalist/engine';
import { APP_FOLDER } from './program.ts';
import { LOADER, SYSTEM_FOLDER } from './system.ts';

/** What a bundle does: the name of its input, and its command's words before that input. */
export const ENTRIES = {
  predict: { input: 'FILE', words: 'predict "$here/run"' },
  submit: { input: 'DATA_FOLDER', words: 'submit --run "$here/run" --data' },
};

export type Entry = keyof typeof ENTRIES;

const CUDA_COMPILER = `
# XLA starts ptxas as a program.
cp -R "$from"/engine/*/nvidia/cuda_nvcc "$work/cuda"
chmod -R u+rwx "$work/cuda"
export XLA_FLAGS="\${XLA_FLAGS:-} --xla_gpu_cuda_data_dir=\\"$work/cuda\\""
`;

export function launcherOf(entry: Entry, build: Build): string {
  const { input, words } = ENTRIES[entry];
  return `#!/bin/sh
# Predicts with the run in this folder. It needs no network, and writes nothing here.
set -eu
if [ $# -lt 3 ] || [ "$2" != --output ]; then
  printf 'Usage: sh %s ${input} --output FILE\\n' "$0" >&2
  exit 1
fi
here=$(CDPATH= cd -- "$(dirname -- "$0")" && pwd)
work=$(mktemp -d)
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM

# The loader starts Node with this folder's C library, and needs no execute bit but its own.
cp "$here/${SYSTEM_FOLDER}/${LOADER}" "$work"
chmod u+x "$work/${LOADER}"
if [ ! -x "$work/${LOADER}" ]; then
  printf 'Programs may not run from %s. Set TMPDIR to another folder.\\n' "$work" >&2
  exit 1
fi
from=$here
if ! "$work/${LOADER}" --library-path "$here/${SYSTEM_FOLDER}" "$here/${SYSTEM_FOLDER}/node" --version >/dev/null 2>&1; then
  # No library loads from a disk that is mounted noexec.
  from=$work
  for part in ${SYSTEM_FOLDER} code engine; do
    if [ -d "$here/$part" ]; then cp -R "$here/$part" "$work"; fi
  done
fi
${build === 'cuda' ? CUDA_COMPILER : ''}
export MEDALIST_CACHE="$from/engine" MEDALIST_BUNDLED_BUILD=${build}
"$work/${LOADER}" --library-path "$from/${SYSTEM_FOLDER}\${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" "$from/${SYSTEM_FOLDER}/node" \\
  "$from/code/${APP_FOLDER}/dist/main.js" ${words} "$@" &
trap 'kill $!; wait; exit 1' HUP INT TERM
wait $!
`;
}
