// Runs the programs that Holdfast is timed against. Python's peers, sigclust and data.table install themselves from
// conda-forge; the other R packages are Debian's.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { condaEnvironment, findProgram, stop } from "../../wasm/tools/conda.mjs";

// Old OpenBLAS builds need these two on some processors, but they slow a current one.
const { OPENBLAS_CORETYPE, OPENBLAS_L2_SIZE, ...inherited } = process.env;
const oneThread = { OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1", RAYON_NUM_THREADS: "1" };

function seconds(program, words, env) {
  const output = execFileSync(program, words.map(String), { env: { ...env, ...oneThread }, encoding: "utf8" });
  return Number(output.trim().split("\n").at(-1));
}

// Each peer's script times its own work, without start-up or reading, and prints the seconds last.

export function timePython(script, ...words) {
  const prefix = condaEnvironment("python-peers", ["python=3.13", "kmedoids", "numpy", "scikit-learn", "fastcluster"]);
  return seconds(join(prefix, "bin", "python"), ["-B", join(import.meta.dirname, script), ...words], inherited);
}

export function timeDebianR(script, ...words) {
  const program =
    findProgram(["Rscript"]) ??
    stop("The benchmarks need R: apt-get install r-bioc-consensusclusterplus r-cran-fpc r-cran-lme4");
  return seconds(program, [join(import.meta.dirname, script), ...words], process.env);
}

export function timeCondaR(script, ...words) {
  const prefix = condaEnvironment("r-peers", ["r-sigclust", "r-data.table", "r-r.utils"]);
  return seconds(join(prefix, "bin", "Rscript"), [join(import.meta.dirname, script), ...words], inherited);
}
