import type { AlgorithmStability } from "#core";
import type { Stability } from "../../../wasm/src/analyses/stability/compute.ts";
import { score } from "../../../wasm/src/analyses/stability/words.ts";
import { borrowed, gapSlider, type Lesson } from "../lesson.ts";
import { toyTable, untouched } from "../toy.ts";

const samples = 45;
/** In gaps. The third group lies further off, so that merging the other two is stable as well. */
const centres = [
  [0, 0],
  [1, 0],
  [0.5, 1.6],
];
const options = { ...untouched, algorithm: ["ward", "average", "complete"], resamples: 60, stableThreshold: 0.75 };

function truthWords(k: number, gap: number, isStable: boolean): string {
  if (gap === 0) return "There are no groups here, so all of this agreement is what one cloud of points gives.";
  if (k === centres.length)
    return isStable ? "K matches the three true groups." : "K is right, but the groups overlap.";
  if (k > centres.length) return "There are only three true groups, so at least one has been cut up.";
  return isStable
    ? "Stable, and yet there are three true groups: the same merger is made each time."
    : "There are three true groups, so two clusters cannot match them.";
}

export const subsampling: Lesson<"k" | "gap" | "kept"> = {
  setUp: [
    "If a few patients had missed their appointment, you would hope to find the same clusters. So leave some samples " +
      "out at random, cluster the rest, and compare with the clusters of the full data.",
    "The adjusted Rand index scores each repeat: 1 for the same grouping, about 0 for an unrelated one. The repeats " +
      "also show which samples keep changing company.",
  ],
  steps: [
    "There are three true groups. Ask for five clusters, then for two. Which mistake does the score notice?",
    "Go back to three clusters. Narrow the gap, which is in standard deviations (SD), until samples start to change sides.",
    "Close the gap, then keep 95% of the samples. Did the clusters get better, or the test easier?",
  ],
  sliders: {
    k: { label: "Clusters asked for, K", min: 2, max: 6, step: 1, start: 3 },
    gap: gapSlider(10, 8),
    kept: { label: "Samples kept in each repeat", min: 50, max: 95, step: 5, start: 70, show: (kept) => `${kept}%` },
  },

  async run({ k, gap, kept }, { noise, analyse }) {
    const table = toyTable(samples, 2, (i, j) => gap * (centres[i % centres.length]?.[j] ?? 0) + noise(i, j));
    const result = await analyse<Stability>("stability", table, { ...options, k, fraction: kept / 100 });
    const { meanAri, minAri, sampleStability } = result.specifications[0] as AlgorithmStability;
    const unsteady = sampleStability.filter((share) => share !== null && share < options.stableThreshold).length;
    const strays =
      unsteady === 0
        ? "No sample strays from its cluster-mates more than a quarter of the time."
        : `${unsteady} of the ${samples} samples ${unsteady === 1 ? "is" : "are"} parted from their cluster-mates over a quarter of the time.`;
    return {
      headline: `With Ward linkage, the repeats agree with the full data at ${score(meanAri)} on average and ${score(minAri)} at worst.`,
      detail: `${strays} ${truthWords(k, gap, meanAri >= 0.95)}`,
      figures: [
        borrowed(result, {
          id: "mds",
          title: `The full data, cut into ${k} clusters`,
          caption: "Each point is a sample, coloured by the cluster that Ward linkage gave it.",
        }),
        borrowed(result, {
          id: "ari",
          title: `Agreement in ${options.resamples} repeats`,
          caption: "Each dot is a repeat, and the bar is their mean. Three algorithms were given the same subsamples.",
        }),
      ],
    };
  },

  question: {
    text: "Two clusters come back with an adjusted Rand index of 1.00 in every subsample. What have you learnt?",
    answers: [
      {
        text: "The population has exactly two groups.",
        feedback:
          "At a gap of 8 SD, both K = 2 and K = 3 score 1.00. A merger of two real groups can be perfectly repeatable.",
      },
      {
        text: "A new cohort would give the same two clusters.",
        feedback:
          "Every subsample comes from this cohort and shares its quirks, such as a batch effect. Only new data can show replication.",
      },
      {
        text: "This split does not hang on which of these samples were included.",
        isRight: true,
        feedback:
          "That is useful, and it is all that was tested. Report the algorithm and the share kept too, since the score depends on both.",
      },
    ],
  },
};
