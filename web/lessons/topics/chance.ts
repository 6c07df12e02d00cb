import type { Consensus } from "../../../wasm/src/analyses/consensus/compute.ts";
import { wholePercent } from "../../../wasm/src/analyses/sources/words.ts";
import { borrowed, gapSlider, type Lesson } from "../lesson.ts";
import { plantedMeans, toyTable, untouched } from "../toy.ts";

const groups = 3;
const genes = 30;
const options = { ...untouched, objective: "pac", resamples: 50, simulations: 39 };

function verdictWords({ verdict, bestK }: Consensus, gap: number): string {
  if (verdict === "none")
    return gap === 0
      ? "The test rightly finds no evidence of groups."
      : "The test finds no evidence of groups: the three real ones are too faint to detect.";
  const finding =
    verdict === "groups"
      ? `The test finds groups, and K = ${bestK} beats noise by the most.`
      : "The test sees more than noise, but not enough to call it groups.";
  if (gap === 0) return `${finding} That is a false alarm, which about 1 table in 20 will raise.`;
  return verdict === "groups" && bestK !== groups
    ? `${finding} There are really three: faint groups are hard to count.`
    : finding;
}

export const chance: Lesson<"maxK" | "gap" | "samples"> = {
  setUp: [
    "Consensus clustering splits many subsamples into K clusters and watches every pair of samples. A pair that is " +
      "nearly always together, or nearly always apart, is settled. The rest are ambiguous, so it is tempting to " +
      "choose the K with the fewest of them.",
    "But cut anything into many small pieces and most pairs will be apart every time. A fair test compares each K with " +
      "tables that have no groups.",
  ],
  steps: [
    "These data are pure noise. Raise the largest K, and watch the “best” K follow it.",
    "Open a gap of 8 standard deviations (SD) to plant three real groups. Where does the curve leave the grey band?",
    "Narrow it to 6 SD, and try K up to 12. Which finds the three groups: the lowest point, or the test?",
  ],
  sliders: {
    maxK: { label: "Largest K tried", min: 4, max: 12, step: 1, start: 6 },
    gap: gapSlider(10, 0),
    samples: { label: "Samples", min: 30, max: 60, step: 10, start: 60 },
  },

  async run({ maxK, gap, samples }, { noise, analyse }) {
    const mean = plantedMeans(groups, genes, gap);
    const table = toyTable(samples, genes, (i, j) => mean(i, j) + noise(i, j));
    const result = await analyse<Consensus>("consensus", table, { ...options, maxK });
    const lowest = result.byK.reduce((best, fit) => (fit.pac < best.pac ? fit : best));
    const shown = { k: result.verdict === "groups" ? result.bestK : lowest.k };
    return {
      headline: `K = ${lowest.k} looks best, with ${wholePercent(lowest.pac)} of pairs ambiguous. Noise averages ${wholePercent(lowest.null?.mean ?? 0)} at that K.`,
      detail: verdictWords(result, gap),
      figures: [
        borrowed(
          result,
          {
            id: "pac",
            title: "Ambiguous pairs at each K",
            caption:
              "A lower share looks more stable. Blue is this table, and the grey band holds 95% of tables without groups. Orange marks the K in the next chart.",
          },
          shown,
        ),
        borrowed(
          result,
          {
            id: "projection",
            title: `The samples, cut into ${shown.k} clusters`,
            caption: `${genes} genes, flattened to two axes. The algorithm returns clusters whether or not there are any.`,
          },
          shown,
        ),
      ],
    };
  },

  question: {
    text: "In your study, 30% of pairs are ambiguous at K = 3 and 18% at K = 10. Tables without groups average 60% and 19%. Which K has more support?",
    answers: [
      {
        text: "K = 10, because it leaves the fewest pairs ambiguous.",
        feedback:
          "Noise does almost as well there, 19% against 18%. Nearly all of that stability comes free with small clusters.",
      },
      {
        text: "K = 3, because it halves the ambiguity that noise would have.",
        isRight: true,
        feedback:
          "Each K is judged against its own baseline, and Holdfast reports the log of that ratio as the RCSI. You still need a test that allows for trying several K before you claim groups.",
      },
      {
        text: "Neither, because real groups would leave no pair ambiguous.",
        feedback: "Real groups often overlap, and samples on the border change sides. Set the gap to 6 SD to see it.",
      },
    ],
  },
};
