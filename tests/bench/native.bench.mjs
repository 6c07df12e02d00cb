// How many times the native core's time the wasm core takes, both with 128-bit vectors and on one thread.
// Usage: npm run bench -- native [SAMPLESxFEATURES...] [WORD...]
import { execFileSync } from "node:child_process";
import { compile } from "../../wasm/tools/compile.ts";
import { chosenShapes, gridPrinter, isChosen } from "./grid.mjs";
import { bestInTurns, rounded } from "./timing.mjs";

const native = (...words) => execFileSync("build/native/bench_core", words, { encoding: "utf8" });
const wasm = (...words) => execFileSync("node", ["build/serial/bench_core.cjs", ...words], { encoding: "utf8" });

for (const variant of ["native", "serial"]) await compile(variant, ["bench_core"]);
const print = gridPrinter();
for (const shape of chosenShapes(["30x2000", "200x10", "200x2000", "1000x10"])) {
  for (const name of native().trim().split("\n").filter(isChosen)) {
    const [inWasm, natively] = await bestInTurns(
      [wasm, native].map((run) => () => Number(run(...shape.split("x"), name))),
    );
    print(name, shape, `${rounded(inWasm)} s, ${rounded(inWasm / natively)}×`);
  }
}
