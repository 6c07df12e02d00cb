// The result that a saved analysis records: reading it back, and comparing it with one that is computed again.
import * as z from "zod";
import type { Envelope } from "../analysis.ts";
import { fileStem, sectionsOf } from "./sections.ts";
import { settingsOf } from "./settings.ts";

const envelope = z.looseObject({
  version: z.string(),
  options: z.looseObject({}),
  samples: z.array(z.string()),
  notes: z.array(z.string()),
});

/** Anyone can edit the file, so this throws unless the result can be presented and its files have plain names. */
export function recordFrom(json: string, command: string): Envelope {
  const result: Envelope = JSON.parse(json);
  z.literal(command).parse(result.command);
  for (const section of sectionsOf(result)) {
    envelope.parse(section.result);
    settingsOf(section.result);
    const { figures, tables } = section.presentation;
    z.array(z.string().regex(/^[\w-]+$/)).parse([...figures, ...tables].map((item) => fileStem(section, item)));
  }
  return result;
}

/** Whether a result has everything that the record has. Versions may sum in another order, so last digits may differ. */
export function agrees(recorded: unknown, found: unknown): boolean {
  if (typeof found === "number" && typeof recorded === "number")
    return Math.abs(found - recorded) <= 1e-9 + 1e-6 * Math.abs(recorded);
  // JSON writes an infinite number as null.
  if (typeof found === "number" && recorded === null) return !Number.isFinite(found);
  if (typeof recorded !== "object" || typeof found !== "object" || !recorded || !found) return recorded === found;
  const fields = found as Record<string | number, unknown>;
  return Array.isArray(recorded)
    ? recorded.length === fields.length && recorded.every((item, i) => agrees(item, fields[i]))
    : Object.entries(recorded).every(([key, field]) => key === "version" || agrees(field, fields[key]));
}
