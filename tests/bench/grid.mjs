// The sizes that the benchmarks cover, and a table for each.
import { plantedRows } from "../tables.mjs";

const words = process.argv.slice(2);
const isShape = (word) => /^\d+x\d+$/.test(word);
export const allShapes = [30, 200, 1000, 5000].flatMap((samples) => [10, 2000, 20000].map((p) => `${samples}x${p}`));

/** Words such as `200x2000` choose sizes, and others choose the jobs whose name holds them. */
export const chosenShapes = (usual = allShapes) => (words.some(isShape) ? words.filter(isShape) : usual);
export const isChosen = (name) => words.every(isShape) || words.some((word) => name.includes(word));
export const chosenJobs = (jobs) => Object.entries(jobs).filter(([name]) => isChosen(name));

/** Five groups, about as far apart in the 2,000 features that are kept whatever their number. */
export function* tables(usual) {
  for (const shape of chosenShapes(usual)) {
    const [samples, features] = shape.split("x").map(Number);
    const rows = plantedRows({
      samples,
      features,
      groups: 5,
      shift: 8 / Math.sqrt(Math.min(features, 2000) + 50),
      seed: samples + 1,
    });
    yield { shape, samples, features, rows };
  }
}

/** A table of jobs by sizes, which also prints each cell as it comes. */
export function gridPrinter() {
  const cells = {};
  process.on("exit", () => console.table(cells));
  return (job, shape, text) => {
    console.error(`${job} at ${shape}: ${text}`);
    cells[job] = { ...cells[job], [shape]: text };
  };
}

/** Two crossed factors, for samples whose ids are the stem and 1, 2, ... */
export function metadataFor(samples, stem = "s") {
  const lines = Array.from({ length: samples }, (_, i) => `${stem}${i + 1},c${i % 7},p${i % 4}`);
  return ["sample,cohort,platform", ...lines].join("\n");
}
