import { findAnalysis, present } from "../analyses/registry.ts";
import type { Envelope } from "../analysis.ts";
import type { Presentation } from "../presentation.ts";

export interface Section {
  result: Envelope;
  title: string;
  question: string;
  presentation: Presentation;
}

/** The name of a table's or a figure's files, without their extensions. */
export const fileStem = ({ result }: Section, { id }: { id: string }): string => `${result.command}-${id}`;

/** A result, followed by each result that it is made of. */
export function sectionsOf(result: Envelope): [Section, ...Section[]] {
  const { title, question } = findAnalysis(result.command);
  const presentation = present(result);
  const inner = (presentation.parts ?? []).flatMap((part) => (part.result ? sectionsOf(part.result) : []));
  return [{ result, title, question, presentation }, ...inner];
}
