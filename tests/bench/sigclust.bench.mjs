// SigClust on one pair of clusters, 1,000 simulations under each of the three covariance estimates, on one thread.
import { opinions, readTable } from "../../dist/node/index.js";
import { plantedRows, toCsv } from "../tables.mjs";
import { timeCondaR } from "./peers.mjs";
import { rounded, time, valuesFile } from "./timing.mjs";

const csv = toCsv(plantedRows({ samples: 50, features: 1740, groups: 2, shift: 0.2 }));
const table = await readTable(csv);
const labels = table.samples.map((_, i) => 1 + (i % 2));
const { seconds } = await time(() => opinions(table, { labels, clestSimulations: 0, threads: 1 }), 5);
const r = timeCondaR("sigclust.R", valuesFile(table), 50, 1000, 1000);
console.table([{ "Holdfast, s": rounded(seconds), "sigclust, s": rounded(r), times: rounded(r / seconds) }]);
