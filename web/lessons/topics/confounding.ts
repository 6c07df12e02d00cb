import { wholePercent } from "../../../wasm/src/analyses/sources/words.ts";
import type { Variance } from "../../../wasm/src/analyses/variance/compute.ts";
import { accent, highlight } from "../../../wasm/src/charts/palette.ts";
import type { Figure } from "../../../wasm/src/presentation.ts";
import type { Annotation, Table } from "../../../wasm/src/table/table.ts";
import { borrowed, chartHeight, type Lesson, type Reading } from "../lesson.ts";
import { type Noise, toyTable } from "../toy.ts";

type Key = "platformShare" | "moved" | "perCohort";

const levels = 6;
const genes = 100;
/** The percentage of the variance that cohort and platform have between them. */
const together = 60;
const joined = "cohort+platform";

function study({ platformShare, moved, perCohort }: Record<Key, number>, noise: Noise): Table {
  const cohortOf = (i: number): number => i % levels;
  const platformOf = (i: number): number => {
    const place = Math.floor(i / levels);
    return (i + (place < moved ? place + 1 : 0)) % levels;
  };
  // These two effects are independent, with variances 1 - s and s, and within a level their sum is the same for any s.
  // So while each cohort keeps to its platform, different truths give the very same table.
  const s = platformShare / together;
  const traded = (level: number, j: number): number => Math.sqrt(s * (1 - s)) * noise(0, level, j);
  const cohortEffect = (level: number, j: number): number => (1 - s) * noise(1, level, j) + traded(level, j);
  const platformEffect = (level: number, j: number): number => s * noise(1, level, j) - traded(level, j);
  const valueAt = (i: number, j: number): number =>
    Math.sqrt(together) * (cohortEffect(cohortOf(i), j) + platformEffect(platformOf(i), j)) +
    Math.sqrt(100 - together) * noise(2, i, j);

  const samples = levels * perCohort;
  const column = (name: string, levelOf: (i: number) => string): Annotation => ({
    name,
    kind: "category",
    values: Array.from({ length: samples }, (_, i) => levelOf(i)),
  });
  return toyTable(samples, genes, valueAt, [
    column("cohort", (i) => String.fromCharCode(65 + cohortOf(i))),
    column("platform", (i) => String(1 + platformOf(i))),
  ]);
}

const summaryOf = ({ components, summaries }: Variance, name: string) => summaries[components.indexOf(name)];

function truthFigure(result: Variance, platformShare: number): Figure {
  const truths = {
    cohort: together - platformShare,
    platform: platformShare,
    [joined]: together,
    residual: 100 - together,
  };
  const values = Object.entries(truths)
    .filter(([name]) => name !== joined || result.components.includes(joined))
    .map(([name, truth]) => {
      const { mean = null, p25 = null, p75 = null } = summaryOf(result, name) ?? {};
      return { source: name === joined ? "both together" : name, truth: truth / 100, estimate: mean, p25, p75 };
    });
  const x = (field: string) =>
    ({
      field,
      type: "quantitative",
      title: "Share of variance",
      scale: { domain: [0, 1] as number[] },
      axis: { format: "%", values: [0, 0.2, 0.4, 0.6, 0.8, 1] as number[], labelFlush: false },
    }) as const;
  return {
    id: "truth",
    title: "The estimates against the truth",
    caption: `Diamonds are the truth. Dots are the mean estimate of ${genes} genes, and lines hold the middle half of the genes.`,
    spec: {
      description: "The true and the estimated share of variance of each source.",
      height: chartHeight,
      data: { values },
      encoding: {
        y: { field: "source", type: "nominal", title: null, scale: { domain: values.map(({ source }) => source) } },
      },
      layer: [
        { mark: { type: "rule", color: accent, strokeWidth: 3 }, encoding: { x: x("p25"), x2: { field: "p75" } } },
        { mark: { type: "circle", size: 120, opacity: 1 }, encoding: { x: x("estimate") } },
        {
          mark: {
            type: "point",
            shape: "diamond",
            filled: true,
            size: 130,
            color: highlight,
            opacity: 1,
            yOffset: -14,
          },
          encoding: { x: x("truth") },
        },
        {
          data: { values: values.filter(({ estimate }) => estimate === null) },
          mark: { type: "text", x: 8, dy: 2, align: "left", fontStyle: "italic", text: "cannot be estimated" },
        },
      ],
    },
  };
}

function words(result: Variance, platformShare: number): Omit<Reading, "figures"> {
  const share = (name: string): string => wholePercent(summaryOf(result, name)?.mean ?? 0);
  if (result.components.includes(joined))
    return {
      headline: `Cohort and platform together hold ${share(joined)} of the variance, and the data cannot say how it divides.`,
      detail:
        "Every position of the first slider gives the very same table, so any split that a program printed would be arbitrary.",
    };
  return {
    headline: `Now the two can be told apart: cohort holds ${share("cohort")} of the variance, and platform ${share("platform")}.`,
    detail: `The truth is ${together - platformShare}% and ${platformShare}%. With only six cohorts and six platforms, each gene’s estimate is rough, and large shares tend to come out low.`,
  };
}

export const confounding: Lesson<Key> = {
  setUp: [
    "Six hospitals each recruit a cohort and measure it on their own platform. The cohorts’ results differ. Is " +
      "that the patients, or the machines?",
    "A variance-component model divides each gene’s variance among cohort, platform and a residual. In this " +
      "simulation you set the truth, so you can check its answer.",
  ],
  steps: [
    "Move the platform’s true share from end to end. Does the estimate notice?",
    "Recruit more samples. Does that help?",
    "Send just one sample from each cohort to another platform, and move the truth again.",
  ],
  sliders: {
    platformShare: {
      label: "Platform’s true share",
      min: 0,
      max: together,
      step: 10,
      start: 40,
      show: (share) => `${share}%`,
    },
    perCohort: { label: "Samples in each cohort", min: 6, max: 30, step: 6, start: 12 },
    moved: {
      label: "Sent to other platforms",
      min: 0,
      max: levels - 1,
      step: 1,
      start: 0,
      show: (moved) => (moved === 0 ? "none" : `${moved} each`),
    },
  },

  async run(values, { noise, analyse }) {
    const options = { random: ["cohort", "platform"], transform: "none" };
    const result = await analyse<Variance>("variance", study(values, noise), options);
    const design = borrowed(result, {
      id: "design",
      title: "Who was measured where",
      caption: "Samples in each combination. A cohort that is measured on two platforms shows what the platform does.",
    });
    return { ...words(result, values.platformShare), figures: [design, truthFigure(result, values.platformShare)] };
  },

  question: {
    text: "Each of your cohorts was run on its own platform. A program reports 45% of the variance for cohort and 10% for platform, with no warning. What can you report?",
    answers: [
      {
        text: "The differences are mostly biological.",
        feedback:
          "10% and 45% would fit these data just as well. The printed split reflects where the optimiser happened to stop.",
      },
      {
        text: "Cohort and platform together account for 55%.",
        isRight: true,
        feedback:
          "Only the sum is identified, and it includes any interaction of the two. To divide it, measure some of each cohort on another platform.",
      },
      {
        text: "Nothing yet, but doubling every cohort would settle it.",
        feedback: "More samples in the same combinations sharpen the sum. They never show one cohort on two platforms.",
      },
    ],
  },
};
