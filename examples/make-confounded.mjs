// Writes data/confounded.csv and its metadata: five cohorts of ten samples, each measured on its own platform.
import { writeFileSync } from "node:fs";
import { normals, toCsv } from "../tests/tables.mjs";

const normal = normals(5);
const groups = Array.from({ length: 50 }, (_, i) => Math.floor(i / 10));
const shifts = (sd) => Array.from({ length: 5 }, () => sd * normal());
const features = Array.from({ length: 150 }, () => {
  const [cohort, platform] = [shifts(0.4 * Math.exp(0.6 * normal())), shifts(0.4 * Math.exp(0.6 * normal()))];
  const [mean, noise] = [8 + normal(), 0.6 * Math.exp(0.25 * normal())];
  return groups.map((group) => Number((mean + cohort[group] + platform[group] + noise * normal()).toFixed(2)));
});
const metadata = groups.map((group, i) => `s${i + 1},C${group + 1},P${group + 1}\n`);
writeFileSync(new URL("data/confounded.csv", import.meta.url), toCsv(groups.map((_, i) => features.map((f) => f[i]))));
writeFileSync(new URL("data/confounded_samples.csv", import.meta.url), `sample,cohort,platform\n${metadata.join("")}`);
