import { html, svg, type TemplateResult } from "lit";

const colours = ["#2a85c0", "#e69f00", "#009e73"];
const goldenAngle = Math.PI * (3 - Math.sqrt(5));

/** Point `i` of `count` in a cloud that thins outwards, as a normal one does. */
function cloudPoint(i: number, count: number, spread: number): [number, number] {
  const radius = spread * Math.sqrt(-2 * Math.log(1 - (i + 0.5) / (count + 3)));
  const angle = i * goldenAngle + 0.5 * Math.sin(i * i);
  return [radius * Math.cos(angle), radius * Math.sin(angle)];
}

const dot = (x: number, y: number, cluster: number) => svg`<circle cx=${x} cy=${y} r="3.1" fill=${colours[cluster]} />`;

function onePopulation(i: number): TemplateResult {
  const [x, y] = cloudPoint(i, 96, 26);
  return dot(85 + 1.1 * x, 78 + y, Math.floor(((Math.atan2(y, x) / Math.PI + 2.85) % 2) * 1.5));
}

function threeGroups(i: number): TemplateResult {
  const [x, y] = cloudPoint(i, 96, 11.5);
  const angle = ((i % 3) * 2 - 2.05) * (Math.PI / 3);
  return dot(285 + 50 * Math.cos(angle) + x, 78 + 46 * Math.sin(angle) + y, i % 3);
}

const indices = Array.from({ length: 96 }, (_, i) => i);

export const illustration = html`
  <figure>
    <svg viewBox="0 0 370 156" role="img" aria-label="One cloud of points cut into three, beside three separate clouds">
      ${indices.map(onePopulation)}${indices.map(threeGroups)}
    </svg>
    <figcaption class="quiet">Clustering finds three groups in both. Only one has any.</figcaption>
  </figure>`;
