// How a result was made: its settings in words, and the command that makes it again.
import { findAnalysis } from "../analyses/registry.ts";
import type { Envelope } from "../analysis.ts";
import { formatNumber } from "../format.ts";
import { type Field, fieldsOf, flagName } from "../options.ts";
import { readOptions } from "../table/options.ts";

/** What was asked for. The table and each file option are paths or file names. */
export interface Invocation {
  table: string;
  options: Record<string, unknown>;
}

export function settingText(field: Field, value: unknown): string {
  if (Array.isArray(value)) return value.map((item) => settingText(field, item)).join(", ") || "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return formatNumber(value, 6);
  return field.choices.find((choice) => choice.value === value)?.label ?? String(value);
}

export interface Setting {
  /** Its title and value. */
  text: string;
  /** It is one of the main options, or is not at its default. */
  isNotable: boolean;
}

/** Each option that a result records. */
export function settingsOf({ command, options }: Envelope): Setting[] {
  const values = new Map<string, unknown>(Object.entries(options));
  return fieldsOf(findAnalysis(command).options)
    .filter(({ key }) => values.get(key) !== undefined && values.get(key) !== null)
    .map((field) => ({
      text: `${field.title}: ${settingText(field, values.get(field.key))}`,
      isNotable:
        field.basic ||
        field.key === "seed" ||
        (field.fallback !== undefined && String(values.get(field.key)) !== String(field.fallback)),
    }));
}

/** A folder's name can identify a person or a study, so reports leave it out. */
export const baseName = (path: string): string => path.replace(/^.*[/\\]/s, "");

const quoted = (word: string): string => (/^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function flagWords(field: Field, value: unknown): string[] {
  const name = flagName(field.key);
  if (field.isFlag) return [`--${value ? "" : "no-"}${name}`];
  const text = field.role === "file" ? baseName(String(value)) : String(value);
  return text.startsWith("-") ? [`--${name}=${quoted(text)}`] : [`--${name}`, quoted(text)];
}

/** For a POSIX shell. It holds the seed, and every option that differs from its default. */
export function commandLine(result: Envelope, { table, options }: Invocation): string {
  const { seed } = result.options as { seed?: number };
  const values: Record<string, unknown> = { ...options, seed };
  const isNeeded = ({ key, fallback }: Field): boolean =>
    values[key] !== undefined && (key === "seed" || String(values[key]) !== String(fallback));
  const flags = [readOptions, findAnalysis(result.command).options]
    .flatMap(fieldsOf)
    .filter(isNeeded)
    .flatMap((field) => flagWords(field, values[field.key]));
  return ["holdfast", result.command, quoted(baseName(table).replace(/^-/, "./-")), ...flags].join(" ");
}
