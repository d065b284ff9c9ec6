export const STYLE = `
* { box-sizing: border-box; }
body { margin: 0; background: #f4f5f8; color: #1c2230; font: 14px/1.45 system-ui, sans-serif; overflow-wrap: break-word; }
main { max-width: 1240px; margin: 0 auto; padding: 24px 20px 48px; }
h1 { margin: 0; font-size: 26px; }
h2 { margin: 30px 0 10px; font-size: 19px; }
h3, summary { margin: 0 0 2px; font-size: 14px; font-weight: 600; }
summary { cursor: pointer; }
h4 { margin: 6px 0 0; font-size: 11px; font-weight: 600; }
h4, small, dt, th, .note, .gap { color: #5d6675; }
ul { margin: 6px 0 0; padding-left: 18px; }
.note { margin: 0 0 8px; font-size: 12.5px; }
.warning { margin: 10px 0; padding: 8px 12px; border-left: 4px solid #d99a06; border-radius: 4px; background: #fff4d6; }
nav { display: flex; flex-wrap: wrap; gap: 2px 16px; margin-top: 12px; }
a { color: #2f63c8; text-decoration: none; }
dl { display: flex; flex-wrap: wrap; gap: 10px; margin: 12px 0 0; }
dl div, .card { border: 1px solid #e0e3ea; border-radius: 8px; background: #fff; }
dl div { flex: 1 1 auto; min-width: 0; padding: 8px 14px; }
dt { font-size: 12px; }
dd { margin: 0; font-size: 20px; font-weight: 600; }
dl div:first-child dd { color: #2f63c8; }
.cards { display: flex; flex-wrap: wrap; gap: 12px; }
.card { flex: 1 1 340px; min-width: 0; padding: 12px 14px; }
.half { flex: 2 1 692px; }
.full, details.card { flex-basis: 100%; }
.body { overflow: auto; }
.long { max-height: 540px; overflow: auto; }
.body svg { margin: 0 auto; }
.keys { display: flex; flex-wrap: wrap; justify-content: center; gap: 0 12px; margin: 2px 0 0; padding: 0; font-size: 12px; list-style: none; }
.keys li::before { content: ''; display: inline-block; width: 9px; height: 9px; margin-right: 4px; border-radius: 50%; background: var(--key); }
table { width: 100%; border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: 4px 8px; border-bottom: 1px solid #eceef3; text-align: left; unicode-bidi: isolate; }
th { position: sticky; top: 0; background: #fff; font-size: 12px; font-weight: 600; vertical-align: bottom; }
.figure { text-align: right; }
td.figure { white-space: nowrap; }
.share { width: 15%; background: linear-gradient(to right, #d9e4f9 var(--share), #f6f7fa 0) 6px 50% / calc(100% - 8px) 70% no-repeat; }
.examples { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 440px), 1fr)); gap: 0 28px; }
article { min-width: 0; padding: 10px 0; border-top: 1px solid #eceef3; }
article header { display: flex; flex-wrap: wrap; align-items: baseline; gap: 4px 6px; }
article small { min-width: 0; margin-left: auto; }
article p { margin: 3px 0 0; line-height: 1.6; white-space: pre-line; }
mark { background: none; color: inherit; }
.chip { min-width: 0; padding: 1px 6px; border-radius: 4px; font-size: 12px; font-weight: 600; unicode-bidi: isolate; }
p .chip { display: inline-block; max-width: 100%; margin: 0 2px; padding: 0 4px; font-size: 10.5px; }
.context { background: #e9eef9; }
.wrong { background: #fde0dc; }
.missed { background: #ffedb3; }
.right { background: #d2f2dc; }
mark.wrong { border-bottom: 2px solid #cf3b28; }
.chip.context { color: #29457c; }
.chip.wrong { color: #9c2314; }
.chip.missed { color: #6e4d00; }
.chip.right { color: #14602f; }
@media (max-width: 480px) {
  main { padding: 14px 8px 32px; }
  .card { padding: 10px; }
  dd { font-size: 17px; }
  table { font-size: 12px; }
  th, td { padding: 4px; }
  td:not(.figure) { min-width: 84px; overflow-wrap: anywhere; }
  .share { background-position: 2px 50%; background-size: calc(100% - 2px) 70%; }
}
@media print { .long { max-height: none; } .card { break-inside: avoid; } }
`;
