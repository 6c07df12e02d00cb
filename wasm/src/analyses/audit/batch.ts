import { formatNumber, formatP, formatPercent, listed } from "../../format.ts";
import type { Part } from "../../presentation.ts";
import { looksTechnical } from "../variance/terms.ts";
import { type ColumnAssociation, measureNames } from "./association.ts";
import type { Audit } from "./run.ts";

const evidence = ({ measure, strength, p }: ColumnAssociation): string =>
  `${measureNames[measure]} ${formatNumber(strength, 2)}, p ${p !== null && p < 0.001 ? "< 0.001" : `= ${formatP(p)}`}`;

/** ", which goes with 12% of a feature's variance on average", if the column is a component. */
function varianceClause({ variance }: Audit, column: string): string {
  const c = variance?.components.findIndex((name) => name === column || name.split("+").includes(column)) ?? -1;
  const [name, share] = [variance?.components[c], variance?.summaries[c]?.mean];
  if (name === undefined || typeof share !== "number") return "";
  const others = name === column ? [] : name.split("+").filter((term) => term !== column && !term.includes(":"));
  const subject = others.length > 0 ? `which cannot be told from ${listed(others)} and with that goes` : "which goes";
  return `, ${subject} with ${formatPercent(Number(share.toPrecision(2)))} of a feature's variance on average`;
}

/** Could the clusters be batch? */
export function batchAnswer(audit: Audit): Pick<Part, "answer" | "tone"> {
  const tested = (audit.associations ?? []).filter(({ p }) => p !== null);
  if (tested.length === 0) {
    const lack = audit.associations ? "with this metadata, in which no column can be tested" : "without metadata";
    return {
      answer: `That cannot be checked ${lack}: add a file with each sample's batch, site or platform.`,
      tone: "neutral",
    };
  }
  const { cohort, platform } = audit.options;
  const isBatch = ({ column }: ColumnAssociation): boolean =>
    column === cohort || column === platform || looksTechnical(column);
  const excess = ({ strength, chance }: ColumnAssociation): number => (strength ?? 0) - (chance ?? 0);
  const followed = tested.filter(({ p }) => (p ?? 1) * tested.length <= 0.05).sort((a, b) => excess(b) - excess(a));
  const [batch, other, checked] = [
    followed.find(isBatch),
    followed.find((one) => !isBatch(one)),
    tested.filter(isBatch),
  ];

  if (batch) {
    const rival = other ? `; they follow ${other.column} too (${evidence(other)})` : "";
    return {
      answer: `It could: the clusters follow ${batch.column} (${evidence(batch)})${varianceClause(audit, batch.column)}${rival}.`,
      tone: "caution",
    };
  }
  const follows =
    other && `the clusters follow ${other.column} (${evidence(other)})${varianceClause(audit, other.column)}`;
  if (checked.length > 0) {
    const names = listed(checked.map(({ column }) => column));
    const clause = checked.length === 1 ? varianceClause(audit, names) : "";
    return { answer: `No link was found with ${names}${clause}${follows ? `; ${follows}` : ""}.`, tone: "positive" };
  }
  const unknown = "no column is named like a batch, so one that is not recorded cannot be ruled out";
  return {
    answer: `${(follows ?? "the clusters follow no metadata column").replace(/^t/, "T")}; ${unknown}.`,
    tone: "neutral",
  };
}
