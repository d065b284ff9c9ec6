import { load } from 'medalist';
let t = performance.now();
const m = await load('/tmp/slurp');
console.log('load', (performance.now() - t) | 0);
const words = 'please wake me up at seven tomorrow and play some music in the kitchen'.split(' ');
const text = (n) => Array.from({ length: n }, (_, i) => words[i % words.length]).join(' ');
const one = async (n) => {
  const t = performance.now();
  await m.predict(text(n));
  return (performance.now() - t).toFixed(1);
};
let o = [];
for (const n of [8, 9, 3, 12, 15, 5, 20, 30, 60, 120, 250]) o.push(n + ':' + (await one(n)));
console.log('new', o.join(' '));
for (const n of [8, 20]) {
  o = [];
  for (let i = 0; i < 200; i++) o.push(+(await one(n)));
  o.sort((a, b) => a - b);
  console.log(n, o[100], o[190], o[199]);
}
