// Turns a command line into an analysis's options, and writes the help for it.
import { type ParseArgsConfig, parseArgs } from "node:util";
import * as z from "zod";
import { InputError } from "../src/errors.ts";
import { accepted, type Field, fieldsOf, flag, flagName, valueFromText } from "../src/options.ts";
import { wrap } from "../src/output/summary.ts";

export const runOptions = z.strictObject({
  threads: z.int().min(1).optional().meta({ description: "All cores by default. It never changes a result." }),
  json: flag(false).meta({ description: "Print the whole result as JSON in place of the summary." }),
  out: z.string().optional().meta({ description: "Write tables and charts to this folder." }),
});

/** An option that is on by default is turned off with --no-name. */
const flagOf = ({ key, fallback }: Field): string => `${fallback === true ? "no-" : ""}${flagName(key)}`;

export interface CommandLine {
  positionals: string[];
  /** File options still hold their paths. */
  options: Record<string, unknown>;
}

export function parseCommandLine(command: string, fields: Field[], words: string[]): CommandLine {
  const flags: ParseArgsConfig["options"] = Object.fromEntries(
    fields.map((field) => [flagOf(field), { type: field.isFlag ? "boolean" : "string" }]),
  );
  const { tokens, positionals } = parseArgs({ args: words, options: flags, strict: false, tokens: true });
  const options: Record<string, unknown> = {};
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const field = fields.find((candidate) => flagOf(candidate) === token.name);
    if (!field) throw new InputError(`There is no option ${token.rawName}. See: holdfast ${command} --help`);
    if (field.isFlag && token.value !== undefined) throw new InputError(`${token.rawName} takes no value.`);
    if (!field.isFlag && (token.value === undefined || (!token.inlineValue && token.value.startsWith("--")))) {
      throw new InputError(`${token.rawName} needs a value. See: holdfast ${command} --help`);
    }
    options[field.key] = token.value === undefined ? field.fallback !== true : valueFromText(field, token.value);
  }
  return { positionals, options };
}

function helpLine(field: Field): string {
  const value = field.role?.toUpperCase() ?? (field.numbers ? "N" : field.key === "out" ? "DIR" : "NAME");
  const usage = `  --${flagOf(field)}${field.isFlag ? "" : ` ${value}${field.isList ? ",..." : ""}`}`;
  const choices = field.choices.length > 0 ? ` One of ${accepted(field)}.` : "";
  const fallback = field.isFlag || `${field.fallback ?? ""}` === "" ? "" : ` Default: ${field.fallback}.`;
  const text = `${field.fallback === true ? "Turns off: " : ""}${field.description}${choices}${fallback}`;
  const indent = " ".repeat(28);
  return `${usage.length < indent.length ? usage.padEnd(indent.length) : `${usage}\n${indent}`}${wrap(text, indent)}`;
}

export const optionsHelp = (options: z.ZodObject): string => fieldsOf(options).map(helpLine).join("\n");

/** A message about an option names it as the API does. */
export function withFlagNames(message: string): string {
  return message.replace(/^The option "(\w+)"/, (_, key: string) => `--${flagName(key)}`);
}
