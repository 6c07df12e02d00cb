export const reportStyle = `
:root { color-scheme: light; color: #1d2430; background: #fff; font: 15px/1.55 system-ui, sans-serif; }
body { max-width: 62rem; margin: 0 auto; padding: 3rem 1.25rem; overflow-wrap: break-word; }
h1, h2 { font-family: Charter, "Iowan Old Style", "Sitka Text", Cambria, Georgia, "DejaVu Serif Condensed", serif; font-weight: 400; line-height: 1.25; }
h1 { font-size: 2rem; margin: 0 0 1rem; }
h2 { font-size: 1.45rem; margin: 0 0 0.8rem; }
h3 { font-size: 1rem; margin: 1.6rem 0 0.3rem; }
p, ul { max-width: 46rem; margin: 0.6rem 0; }
a { color: #0b6470; }
section { margin-top: 3rem; padding-top: 1.5rem; border-top: 2px solid; }
.eyebrow { color: #0b6470; font-weight: 600; margin: 0 0 0.4rem; }
.quiet, figcaption span { color: #565e6b; font-size: 0.87rem; }
.limits { border-left: 3px solid #d9d6cd; padding-left: 0.9rem; }
.answers { margin: 1.5rem 0 0; }
.answers div { display: grid; grid-template-columns: minmax(8rem, 1fr) 3fr; gap: 1rem; padding: 0.6rem 0; border-top: 1px solid #d9d6cd; }
.answers dt { font-weight: 600; }
.answers dd { margin: 0; }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 20rem), 1fr)); gap: 1.8rem 2rem; margin-top: 1.8rem; }
@media (min-width: 46rem), print { .figures { grid-template-columns: 1fr 1fr; } }
figure { margin: 0; min-width: 0; }
figure.wide { grid-column: 1 / -1; }
figure svg { display: block; max-width: 100%; height: auto; margin-top: 0.5rem; }
figcaption b, figcaption span { display: block; }
summary { cursor: pointer; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; font-size: 0.82rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.2rem 1.2rem 0.2rem 0; text-align: left; border-bottom: 1px solid #e8e6df; }
th { border-bottom-color: #1d2430; vertical-align: bottom; }
.number { text-align: right; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; background: #f4f2ec; padding: 0.8rem 1rem; font-size: 0.85rem; }
@page { margin: 16mm; }
@media print {
  :root { font-size: 10pt; }
  body { max-width: none; padding: 0; }
  figure, tr, pre, .answers div { break-inside: avoid; }
  h2, h3, .eyebrow { break-after: avoid; }
  figure details { display: none; }
  .scroll { overflow: visible; }
  table { font-size: 7.5pt; }
  th, td { padding-right: 0.6rem; }
}
`;
