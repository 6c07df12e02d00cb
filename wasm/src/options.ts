// Options are zod schemas. Their defaults, ranges and help text are written once, and the CLI's flags and the
// page's form are both derived from them.
import * as z from "zod";
import { InputError } from "./errors.ts";
import { Contents } from "./table/contents.ts";
import type { Source } from "./table/table.ts";

// The page's policy forbids the eval that zod would otherwise try.
z.config({ jitless: true });

declare module "zod" {
  interface GlobalMeta {
    /** `column` names one metadata column, and `columns` several. */
    role?: "file" | "column" | "columns";
    /** Shown in the page without opening "More options". */
    basic?: boolean;
    /** Only the JS API takes it. */
    apiOnly?: boolean;
    /** What the page calls each choice. */
    labels?: Record<string, string>;
  }
}

export const flag = (fallback: boolean) => z.boolean().default(fallback);

export const count = (least: number, most: number, fallback: number) => z.int().min(least).max(most).default(fallback);

/** An enum whose keys are the choices and whose values are their names for people. */
export const choice = <Key extends string>(labels: Record<Key, string>) =>
  z.enum(Object.keys(labels) as Key[]).meta({ labels });

export function isSource(value: unknown): value is Source {
  return typeof value === "string" || [Blob, Uint8Array, ArrayBuffer, Contents].some((kind) => value instanceof kind);
}

/** A file's contents: a path in the CLI, and a file chooser in the page. */
export const file = () => z.custom<Source>(isSource, "expected a file's contents").meta({ role: "file" }).optional();

export const seed = count(0, 2 ** 31 - 1, 1).meta({
  title: "Seed",
  description: "The same seed gives the same result.",
});

/** An option as a flag or a form field needs it. An option may take both choices and numbers, as `top` does. */
export interface Field {
  key: string;
  title: string;
  description: string;
  fallback: unknown;
  role: z.GlobalMeta["role"];
  basic: boolean;
  isFlag: boolean;
  isList: boolean;
  choices: { value: string; label: string }[];
  numbers: { whole: boolean; least: number | undefined; most: number | undefined } | undefined;
}

type Schema = z.core.JSONSchema.JSONSchema & z.GlobalMeta;

function alternatives(schema: Schema): Schema[] {
  const inner = (schema.anyOf ?? (schema.items ? [schema.items] : [])) as Schema[];
  return [schema, ...inner.flatMap(alternatives)];
}

function describeField(key: string, schema: Schema): Field {
  const forms = alternatives(schema);
  const numeric = forms.find(({ type }) => type === "number" || type === "integer");
  const choicesOf = (form: Schema) =>
    (form.enum ?? (form.const === undefined ? [] : [form.const]))
      .map(String)
      .map((value) => ({ value, label: form.labels?.[value] ?? value }));
  return {
    key,
    title: schema.title ?? key,
    description: schema.description ?? "",
    fallback: schema.default,
    role: schema.role,
    basic: schema.basic ?? false,
    isFlag: schema.type === "boolean",
    isList: forms.some(({ type }) => type === "array"),
    choices: forms.flatMap(choicesOf),
    numbers: numeric && {
      whole: numeric.type === "integer",
      least: numeric.minimum ?? (numeric.exclusiveMinimum as number | undefined),
      most: numeric.maximum ?? (numeric.exclusiveMaximum as number | undefined),
    },
  };
}

export function fieldsOf(options: z.ZodObject): Field[] {
  const { properties = {} } = z.toJSONSchema(options, { unrepresentable: "any" });
  return (Object.entries(properties) as [string, Schema][])
    .filter(([, schema]) => !schema.apiOnly)
    .map(([key, schema]) => describeField(key, schema));
}

/** The value that typed text stands for. Text that fits nothing is passed on, for the schema to refuse. */
export function valueFromText(field: Field, text: string): unknown {
  const one = (word: string) => (field.numbers && word !== "" && Number.isFinite(Number(word)) ? Number(word) : word);
  return field.isList ? text.split(",").map((word) => one(word.trim())) : one(text.trim());
}

export const flagName = (key: string): string => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** What an option accepts, in words. */
export function accepted({ choices, numbers }: Field): string {
  const range = numbers?.most !== undefined && numbers.most < Number.MAX_SAFE_INTEGER ? ` to ${numbers.most}` : "";
  const from = numbers?.least === undefined ? "" : ` from ${numbers.least}${range}`;
  const number = numbers ? [`a ${numbers.whole ? "whole " : ""}number${from}`] : [];
  return new Intl.ListFormat("en", { type: "disjunction" }).format([...choices.map(({ value }) => value), ...number]);
}

/** @throws InputError naming the first option that is wrong and what it accepts. */
export function parseOptions<Options extends z.ZodObject>(options: Options, given: unknown): z.output<Options> {
  const { data, error } = options.safeParse(given, { reportInput: true });
  const issue = error?.issues[0];
  if (!issue) return data as z.output<Options>;
  if (issue.code === "unrecognized_keys") {
    throw new InputError(
      `There is no option "${issue.keys[0]}". Choose from ${Object.keys(options.shape).join(", ")}.`,
    );
  }
  const key = String(issue.path[0]);
  const field = fieldsOf(options).find((candidate) => candidate.key === key);
  const remedy = field && issue.code !== "custom" ? accepted(field) : "";
  const problem = issue.input === undefined ? "is needed" : `cannot be ${JSON.stringify(issue.input)?.slice(0, 60)}`;
  throw new InputError(`The option "${key}" ${problem}${remedy ? `. Give ${remedy}.` : `: ${issue.message}.`}`);
}
