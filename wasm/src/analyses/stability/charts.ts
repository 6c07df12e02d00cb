import type { AlgorithmStability } from "#core";
import type { Figure, Selection } from "../../presentation.ts";
import { ariFigure, jaccardFigure, representativesFigure } from "./charts-of-clusters.ts";
import { coclusteringFigure, coverageFigure, mdsFigure, samplesFigure } from "./charts-of-samples.ts";
import type { Stability } from "./compute.ts";

export function stabilityFigures(result: Stability, found: AlgorithmStability, selection: Selection): Figure[] {
  // Noise leaves every sample in, so every pair has a coverage of 1.
  const maps = result.options.perturbation === "noise" ? [coclusteringFigure] : [coclusteringFigure, coverageFigure];
  return [samplesFigure, mdsFigure, ariFigure, ...maps, jaccardFigure, representativesFigure].map((draw) =>
    draw(result, found, selection),
  );
}
