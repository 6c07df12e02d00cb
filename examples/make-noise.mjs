// Writes data/noise.csv: 60 samples from one Gaussian population whose 300 features share three factors.
import { writeFileSync } from "node:fs";
import { normals, toCsv } from "../tests/tables.mjs";

const normal = normals(1);
const draw = (count, sd) => Array.from({ length: count }, () => sd * normal());
const loadings = Array.from({ length: 300 }, () => draw(3, 0.6));
const rows = Array.from({ length: 60 }, () => {
  const factors = draw(3, 1);
  const shared = (weights) => weights.reduce((sum, weight, f) => sum + weight * factors[f], 0);
  return loadings.map((weights) => Number((shared(weights) + normal()).toFixed(2)));
});
writeFileSync(new URL("data/noise.csv", import.meta.url), toCsv(rows));
