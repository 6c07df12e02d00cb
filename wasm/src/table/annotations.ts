// Turns columns of text into annotations: what is missing, and whether numbers are quantities or labels.
import { InputError } from "../errors.ts";
import { some } from "./journal.ts";
import { looksMissing, NumberReader } from "./numbers.ts";
import type { ReadSettings } from "./options.ts";
import { label, quoted } from "./sheet.ts";
import type { Annotation } from "./table.ts";
import { endsInId, namesGroups, namesQuantities, namesSamples } from "./vocabulary.ts";

/** Narrower than for measurements: "None" is a treatment, and "-" a receptor status. */
const missingLabel = /^(|NA|na|#?[Nn]\/[Aa]|<NA>|NaN|nan|null|NULL|\[(Not \w+|Unknown|Discrepancy)\])$/;

function areCodes(name: string, numbers: number[]): boolean {
  if (!numbers.every(Number.isInteger) || namesQuantities(name)) return false;
  const levels = new Set(numbers).size;
  return namesGroups(name) || namesSamples(name) || endsInId(name) || (levels <= 12 && levels <= numbers.length / 2);
}

export function toAnnotation(name: string, cells: string[], delimiter: string | null): Annotation {
  const texts = cells.map((cell) => label(cell).normalize().replaceAll("\u00a0", " "));
  const reader = new NumberReader(undefined, delimiter, texts);
  const numbers = texts.filter((text) => !looksMissing(text)).map((text) => reader.read(text));
  if (numbers.length === 0 || numbers.some(Number.isNaN)) {
    return { name, kind: "category", values: texts.map((text) => (missingLabel.test(text) ? null : text)) };
  }
  const readable = (text: string): string => (Number.isNaN(Number(text)) ? String(reader.read(text)) : text);
  const values = texts.map((text) => (looksMissing(text) ? null : readable(text)));
  return { name, kind: areCodes(name, numbers) ? "category" : "number", values };
}

/** Warnings of labels that are probably mistyped. They stay as they are, since the difference may be meant. */
export function doubtsAbout({ name, kind, values }: Annotation): string[] {
  if (kind === "number") return [];
  const levels = [...new Set(values.filter((value) => value !== null))];
  const words = levels.filter((level) => Number.isNaN(Number(level)));
  if (words.length > 0 && levels.length > 4 * words.length + 4) {
    return [`The metadata column ${quoted(name)} is taken as categories, because of ${some(words)} among its numbers.`];
  }
  const oddDigits = words.filter((word) => Number.isFinite(Number(word.normalize("NFKC"))));
  if (oddDigits.length > 0) {
    return [
      `The metadata column ${quoted(name)} is taken as categories, because ${some(oddDigits, 1)} ${oddDigits.length === 1 ? "is" : "are"} not in plain digits.`,
    ];
  }
  const seen = new Map<string, string>();
  for (const level of levels) {
    const key = level.normalize("NFKC").toLowerCase().replace(/\.0?$/, "");
    const other = seen.get(key);
    if (other !== undefined) {
      return [
        `The metadata column ${quoted(name)} has both ${some([other, level])}. They count as different groups: ` +
          "spell them alike if they are one.",
      ];
    }
    seen.set(key, level);
  }
  return [];
}

export function withChosenKinds(
  annotations: Annotation[],
  { asCategory = [], asNumber = [] }: ReadSettings,
): Annotation[] {
  const names = annotations.map(({ name }) => name);
  const unknown = [...asCategory, ...asNumber].find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const remedy = names.length > 0 ? `Its columns are ${some(names, 20)}.` : "Give metadata with --metadata.";
    throw new InputError(`The metadata has no column ${quoted(unknown)}. ${remedy}`);
  }
  return annotations.map((annotation) => {
    const { name, values } = annotation;
    if (!asNumber.includes(name)) return asCategory.includes(name) ? { ...annotation, kind: "category" } : annotation;
    const word = values.find((value) => value !== null && !Number.isFinite(Number(value)));
    if (!word) return { ...annotation, kind: "number" };
    throw new InputError(
      `The metadata column ${quoted(name)} holds ${quoted(word)}, which is not a number. Correct it.`,
    );
  });
}
