import type { Analysis, Envelope } from "../../analysis.ts";
import { partOf } from "../../engine/progress.ts";
import type { Part, Presentation } from "../../presentation.ts";
import { consensusAnalysis } from "../consensus/index.ts";
import { markersAnalysis } from "../markers/index.ts";
import { sourcesAnalysis } from "../sources/index.ts";
import { stabilityAnalysis } from "../stability/index.ts";
import { varianceAnalysis } from "../variance/index.ts";
import { associationMethods, associationTable } from "./association.ts";
import { batchAnswer } from "./batch.ts";
import { auditOptions } from "./options.ts";
import { type Audit, type AuditFindings, auditFindings, type Stage, stages } from "./run.ts";

export { associationAnalysis } from "./association.ts";

const questions: Record<Stage, [question: string, analysis: Analysis]> = {
  consensus: ["Are there groups?", consensusAnalysis],
  stability: ["Are they stable?", stabilityAnalysis],
  sources: ["What makes them unstable?", sourcesAnalysis],
  markers: ["Which markers hold?", markersAnalysis],
  variance: ["Could it be batch?", varianceAnalysis],
};

/** Where each stage starts and ends in the progress of a typical audit. */
const spans: Record<string, [number, number]> = {
  consensus: [0, 0.6],
  stability: [0.6, 0.65],
  sources: [0.65, 0.8],
  markers: [0.8, 0.94],
  association: [0.94, 0.95],
  variance: [0.95, 1],
};

function partFor(audit: Audit, stage: Stage): Part & { methods: string } {
  const [question, analysis] = questions[stage];
  const [result, reason]: [Envelope | null, string | undefined] = [audit[stage], audit.skipped[stage]];
  const shown = result && analysis.present(result, {});
  const part = { command: stage, question, methods: shown?.methods ?? "", ...(result && { result }) };
  if (!shown && reason === undefined) return { ...part, answer: "", tone: "neutral" };
  if (stage === "variance") return { ...part, ...batchAnswer(audit) };
  if (!shown) return { ...part, answer: `Skipped. ${reason}`, tone: "neutral" };
  // A split of one population can be stable, which is nothing to be pleased about.
  const forced = audit.consensus.verdict === "none" && stage !== "consensus";
  return { ...part, answer: shown.headline, tone: forced && shown.tone === "positive" ? "neutral" : shown.tone };
}

function kWords({ consensus: { verdict, bestK }, options: { k } }: Audit): string {
  if (verdict === "none") return `The other answers show what a split into ${k} would give if you made it anyway.`;
  return `The other answers are for K = ${k}${k === bestK ? "" : `, although K = ${bestK} holds up better`}.`;
}

function present(audit: Audit): Presentation {
  const parts = stages.map((stage) => partFor(audit, stage));
  const { answer = "", tone = "neutral" } = parts[0] ?? {};
  return {
    headline: answer,
    tone,
    paragraphs: [kWords(audit)],
    limits:
      "Stable clusters need not be real, and real ones need not be biological. Only new samples can confirm them.",
    methods: [...parts.map(({ methods }) => methods), audit.associations && associationMethods]
      .filter(Boolean)
      .join(" "),
    choices: [],
    figures: [],
    tables: audit.associations ? [associationTable(audit.associations)] : [],
    parts: parts.map(({ methods: _, ...part }) => part),
  };
}

export const auditAnalysis: Analysis<typeof auditOptions, AuditFindings> = {
  name: "audit",
  title: "Audit",
  question: "Are the groups real, stable and more than batch?",
  options: auditOptions,
  compute: ({ table, run, execution }, settings) =>
    auditFindings(table, settings, (name, options) =>
      run(name, options, partOf(execution, ...(spans[name] ?? [0, 1]))),
    ),
  present,
};
