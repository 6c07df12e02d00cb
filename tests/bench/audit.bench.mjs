// The default audit through the command line on two threads, reading and start-up included.
// Usage: npm run bench -- audit [SAMPLESxFEATURES...]
import { plantedRows, toCsv } from "../tables.mjs";
import { rounded, scratchFile, timeCommand } from "./timing.mjs";

const rows = [];
for (const shape of process.argv.length > 2 ? process.argv.slice(2) : ["50x2000", "200x2000", "500x20000"]) {
  const [samples, features] = shape.split("x").map(Number);
  const table = scratchFile("table.csv", toCsv(plantedRows({ samples, features, shift: 0.3, seed: samples })));
  const batches = Array.from({ length: samples }, (_, i) => `s${i + 1},b${i % 7}`);
  const metadata = scratchFile("samples.csv", ["sample,batch", ...batches].join("\n"));
  const { seconds, megabytes } = timeCommand("audit", table, "--metadata", metadata, "--threads=2");
  rows.push({ samples, features, seconds: rounded(seconds), "peak MB": megabytes });
}
console.table(rows);
