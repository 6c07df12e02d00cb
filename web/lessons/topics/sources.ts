import type { InstabilitySource } from "#core";
import type { Sources } from "../../../wasm/src/analyses/sources/compute.ts";
import { sourceNames } from "../../../wasm/src/analyses/sources/options.ts";
import { wholePercent } from "../../../wasm/src/analyses/sources/words.ts";
import { score } from "../../../wasm/src/analyses/stability/words.ts";
import { borrowed, gapSlider, type Lesson, type Reading } from "../lesson.ts";
import { plantedMeans, toyTable, untouched } from "../toy.ts";

const groups = 6;
const samples = 60;
const informativeGenes = 24;
/** The rest are noise, and the last is the one in other units. */
const genes = 30;
const faintGap = 4;
const options = {
  ...untouched,
  k: groups,
  algorithm: "kmeans",
  top: 24,
  tryTop: [18],
  tryFilter: [],
  tryTransform: [],
  tryScale: ["zscore"],
  tryK: [],
  tryDistance: [],
  tryAlgorithm: ["ward"],
  repeats: 12,
};

const explanations: Record<InstabilitySource, string> = {
  sampling: "The clusters depend on who was in the study. More samples might help; more computing will not.",
  features: "The clusters depend on which genes passed the filter. Fix the list in advance, on outside evidence.",
  preprocessing:
    "Raw values and z-scores give different clusters. Only knowing how the genes were measured can say which is right.",
  initialization:
    "From some starts k-means gets stuck in a poor solution, and any other change can trip it too. More starts are a cheap cure.",
  model: "k-means and Ward linkage disagree. Justify one, or trust only what they share.",
};

function words({ mainSource, attributed, runAgreement, runs }: Sources, gap: number): Omit<Reading, "figures"> {
  const agreement = `The ${runs} runs agree at ${score(runAgreement)} out of 1`;
  if (mainSource === null || runAgreement >= 0.98)
    return {
      headline: `${agreement}: hardly anything wobbles.`,
      detail: "No source needs attention. Even a large share of almost nothing is almost nothing.",
    };
  const share = attributed[mainSource] ?? 0;
  return {
    headline: `${agreement}. The main cause of disagreement is ${sourceNames[mainSource].toLowerCase()}, with ${wholePercent(share)}.`,
    detail:
      gap <= faintGap && share < 0.5
        ? "But no source accounts for even half. With no clear groups to find, almost any change moves samples, and no one fix will help."
        : explanations[mainSource],
  };
}

export const sources: Lesson<"starts" | "unit" | "gap"> = {
  setUp: [
    "Clusters can change with the samples you drew, the genes you kept, the way you scaled them, the algorithm’s " +
      "random start, or the model itself. Each cause has its own remedy, so “unstable” is only half a diagnosis.",
    "Here k-means looks for six groups. We change one thing at a time, then run every combination and divide the " +
      "disagreement among the five causes.",
  ],
  steps: [
    "The groups are far apart, yet the runs disagree. Find the culprit, then cure it with more starts.",
    "Now blow up the scale of one junk gene, as a change of units would. Do the extra starts still help?",
    "Put the scale back and narrow the gap to 2 SD. Is any one choice to blame?",
  ],
  sliders: {
    starts: { label: "Random starts of k-means", min: 1, max: 10, step: 1, start: 1 },
    unit: { label: "Scale of one junk gene", min: 1, max: 10, step: 1, start: 1, show: (unit) => `× ${unit}` },
    gap: gapSlider(12, 12),
  },

  async run({ starts, unit, gap }, { noise, analyse }) {
    const mean = plantedMeans(groups, informativeGenes, gap);
    const table = toyTable(samples, genes, (i, j) => (mean(i, j) + noise(i, j)) * (j === genes - 1 ? unit : 1));
    const result = await analyse<Sources>("sources", table, { ...options, starts });
    return {
      ...words(result, gap),
      figures: [
        borrowed(result, {
          id: "one-at-a-time",
          title: "Change one thing",
          caption:
            "Each dot is a run with one change. Its agreement (ARI) is 1 if the clusters are unchanged, and about 0 if they are unrelated. Grey dots change K.",
        }),
        borrowed(result, {
          id: "shares",
          title: "Change everything, and share the blame",
          caption: "Each source’s share of the disagreement among all runs, however large or small that is.",
        }),
      ],
    };
  },

  question: {
    text: "A colleague reruns your analysis with z-scores and a new random seed, and a third of the patients change cluster. What should you do first?",
    answers: [
      {
        text: "Rerun it with only the seed changed, then with only the scaling changed.",
        isRight: true,
        feedback:
          "Two things changed at once, so either could be the cause. If it is the seed, use more starts. If it is the scaling, decide from how the data were measured.",
      },
      {
        text: "Recruit more patients.",
        feedback:
          "That treats sampling, but both runs had the same patients. A gene in large units would dominate a bigger study too.",
      },
      {
        text: "Adopt whichever scaling gives the more stable clusters.",
        feedback:
          "You do not yet know that scaling is the cause. Nor is stable the same as right: slicing along one loud junk gene can be very repeatable.",
      },
    ],
  },
};
