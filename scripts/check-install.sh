#!/usr/bin/env bash
# Installs Medalist with plain npm, outside the checkout, and uses it there. The tarball is packed from the working
# tree, and the git URL gives the last commit. Usage: scripts/check-install.sh [tarball] [git]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# An empty cache, so that the first installed copy sets the engine up.
export MEDALIST_CACHE=$work/cache

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# --no keeps npx from asking a registry for a package of this name.
medalist() { npx --no -- medalist "$@"; }

write_inputs() {
  cp -R "$root/packages/workflow/fixtures/encoder" .
  printf '%s\n' '[PAD]' '[UNK]' '[CLS]' '[SEP]' '[MASK]' the my is parcel late bill wrong >encoder/vocab.txt
  echo body,queue >tickets.csv
  for row in $(seq 40); do printf 'the parcel %s is late,shipping\nthe bill %s is wrong,billing\n' "$row" "$row"; done >>tickets.csv
  printf 'body\nmy parcel is late\nmy bill is wrong\n' >new.csv
  cat >use.mts <<'END'
import { load, MedalistError, train } from 'medalist';

const settings = { model: 'tfidf' };
const { folder } = await train({ file: 'tickets.csv', text: 'body', label: 'queue', out: 'linear', settings });
for (const run of [folder, 'run']) {
  const model = await load(run, { labels: { queue: 'class' } });
  const { queue } = await model.predict('my parcel is late');
  // @ts-expect-error A class has no value, which types that had decayed to `any` would allow.
  void queue.value;
  if (queue.label !== 'shipping') throw new MedalistError('run', `${run} answered ${queue.label}.`);
  model.close();
}
END
}

check_command() {
  local options=(tickets.csv --text body --label queue --model encoder --device cpu --epochs 10 --set xla=off)
  # The encoder's weights are random, so it needs higher rates than a pretrained one.
  options+=(--set learningRate=0.002 --set headLearningRate=0.02 --set dropout=0 --set frozenLayers=0)
  medalist doctor
  medalist train "${options[@]}" --folds 2 --executor local --out run | tee said.txt
  medalist predict run new.csv --output answers.csv
  [ "$(cut -d, -f2 answers.csv | xargs)" = 'queue shipping billing' ] || fail "wrong answers: $(cat answers.csv)"
  [ -s run/report.html ] || fail 'the run has no report'
  medalist export run --fold 0 --format onnx --out exported

  medalist --help | tee -a said.txt
  for name in train pretrain redact; do node_modules/.bin/medalist "$name" --help; done >>said.txt
  if grep -E 'pnpm|[ (]docs/' said.txt; then fail 'these lines are true only in the checkout'; fi
  for page in $(grep -o '/[^ ]*/docs/[a-z-]*\.md' said.txt | sort -u); do [ -f "$page" ] || fail "$page is missing"; done
}

check_library() {
  "$root/node_modules/.bin/tsc" --strict --module nodenext --target es2022 use.mts
  node use.mjs
}

check_bundle() {
  medalist bundle run --device cpu --out packed
  mv packed "$work/moved $1"
  env -i PATH=/usr/bin:/bin sh "$work/moved $1/predict.sh" new.csv --output bundled.csv
  cmp answers.csv bundled.csv
  rm -rf "$work/moved $1"
}

[ $# -gt 0 ] || set -- tarball git
for route in "$@"; do
  case $route in
  tarball) source=$work/$(cd "$root" && npm pack --silent --pack-destination "$work") ;;
  git) source=git+file://$root ;;
  *) fail "the routes are tarball and git, not $route" ;;
  esac
  mkdir "$work/$route"
  cd "$work/$route"
  echo '{ "private": true }' >package.json
  npm install --no-audit --no-fund "$source"
  write_inputs
  check_command
  check_library
  if [ "$(uname)" = Linux ]; then check_bundle "$route"; fi
  echo "The $route route works."
done
