import type { AlgorithmStability } from "#core";
import type { Calibrated } from "../../../wasm/src/analyses/markers/calibrate/compute.ts";
import type { FeatureTest, Markers } from "../../../wasm/src/analyses/markers/result.ts";
import { wholePercent } from "../../../wasm/src/analyses/sources/words.ts";
import type { Stability } from "../../../wasm/src/analyses/stability/compute.ts";
import { score } from "../../../wasm/src/analyses/stability/words.ts";
import { clusterScale } from "../../../wasm/src/charts/palette.ts";
import { formatP } from "../../../wasm/src/format.ts";
import type { Figure } from "../../../wasm/src/presentation.ts";
import type { Table } from "../../../wasm/src/table/table.ts";
import { borrowed, chartHeight, gapSlider, type Lesson } from "../lesson.ts";
import { toyTable, untouched } from "../toy.ts";

const split = { ...untouched, k: 2, algorithm: "kmeans" };
const test = { ...split, method: "selective", sigma: 1 };
const simulations = 200;

/** Calibration copies a table's mean and variance. These are exactly 0 and 1, for an even count. */
const onePopulation = (cells: number): Table => toyTable(cells, 1, (i) => (-1) ** i * Math.sqrt(1 - 1 / cells));

const pWords = (p: number | null): string => (p !== null && p < 0.0001 ? "p < 0.0001" : `p = ${formatP(p)}`);

function selectiveWords({ p }: FeatureTest, gap: number): string {
  const finding = `A selective test, which allows for how the clusters were made, gives ${pWords(p)}`;
  if (p !== null && p <= 0.05)
    return gap === 0
      ? `${finding}: the false alarm that it raises 1 time in 20.`
      : `${finding}, and the groups are real.`;
  return gap === 0
    ? `${finding}. It finds no marker, and there is none.`
    : `${finding}. It misses a real difference: allowing for the clustering costs power.`;
}

function histogram({ values }: Table, { labels }: Markers): Figure {
  const cells = Array.from(values, (expression, i) => ({ expression, cluster: labels[i] }));
  return {
    id: "split",
    title: "The gene, in the clusters that it made",
    caption:
      "Each bar counts cells. One cluster is the low cells and the other the high ones, so their means must differ.",
    spec: {
      description: "A histogram of the gene's expression, coloured by cluster.",
      data: { values: cells },
      height: chartHeight,
      mark: "bar",
      encoding: {
        x: { field: "expression", bin: { step: 0.5 }, title: "Expression", axis: { format: "~g" } },
        y: { aggregate: "count", title: "Cells", axis: { tickMinStep: 1 } },
        color: { field: "cluster", type: "nominal", title: "Cluster", scale: clusterScale(2) },
      },
    },
  };
}

export const markers: Lesson<"gap" | "jitter" | "cells"> = {
  setUp: [
    "Measure one gene in cells that are all of one kind, and ask k-means for two clusters. It cuts near the middle. " +
      "Jiggle the measurements and few cells cross the cut, so the split is stable.",
    "Now test that gene between the clusters. An ordinary test assumes that the groups were fixed before anyone saw " +
      "the values. These were chosen to differ, and the means of a bell curve’s two halves are 1.6 standard deviations (SD) apart.",
  ],
  steps: [
    "Draw new data a few times, or add cells. Does the ordinary test ever admit that there is nothing here?",
    "Jiggle harder. Stability falls, but what happens to the p-values?",
    "Open a real gap. How wide must it be to convince the selective test?",
  ],
  sliders: {
    cells: { label: "Cells", min: 40, max: 120, step: 20, start: 80 },
    jitter: {
      label: "Jiggle",
      min: 0.02,
      max: 0.5,
      step: 0.02,
      start: 0.02,
      show: (sd) => `${wholePercent(sd)} of spread`,
    },
    gap: gapSlider(8, 0),
  },

  async run({ gap, jitter, cells }, { noise, analyse }) {
    const table = toyTable(cells, 1, (i) => gap * ((i % 2) - 0.5) + noise(i));
    const stability = await analyse<Stability>("stability", table, { ...split, perturbation: "noise", noise: jitter });
    const tested = await analyse<Markers>("markers", table, test);
    const calibration = await analyse<Calibrated>("calibrate", onePopulation(cells), { ...test, simulations });
    const { meanAri } = stability.specifications[0] as AlgorithmStability;
    const gene = tested.tests[0] as FeatureTest;
    return {
      headline: `Under the jiggle, k-means’ stability is ${score(meanAri)} out of 1, and the ordinary test gives ${pWords(gene.naiveP)}.`,
      detail: selectiveWords(gene, gap),
      figures: [
        histogram(table, tested),
        borrowed(calibration, {
          id: "rates",
          title: "How often each test is fooled",
          caption: `${simulations} studies of ${cells} cells with no groups, each split and tested. An honest test is wrong in about 5% (dashed). Lines are 95% intervals.`,
        }),
      ],
    };
  },

  question: {
    text: "Your two clusters survive every stability check, and a gene that helped to make them has a t-test p-value of 10⁻¹². What would make the marker credible?",
    answers: [
      {
        text: "Nothing more: the clusters are stable and the p-value is tiny.",
        feedback:
          "You have just seen both in cells of one kind. Stability describes the split, and says nothing of a test’s error rate.",
      },
      {
        text: "Correcting the p-value for the number of genes tested.",
        feedback:
          "Such corrections assume that each p-value is valid to begin with. This lesson tests a single gene, and is still fooled.",
      },
      {
        text: "A test that allows for the clustering, or groups fixed in advance, such as by diagnosis.",
        isRight: true,
        feedback:
          "Either stops the same values from both making the difference and vouching for it. Even then you have shown a difference in means, not two cell types.",
      },
      {
        text: "Measuring new cells, and sorting them at the same cut of this gene.",
        feedback:
          "The cells are new, but the gene still decides their labels. The high ones will be higher than the low ones again.",
      },
    ],
  },
};
