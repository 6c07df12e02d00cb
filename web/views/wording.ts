import { findAnalysis } from "../../wasm/src/analyses/registry.ts";
import { type Field, fieldsOf, flagName } from "../../wasm/src/options.ts";
import { readOptions } from "../../wasm/src/table/options.ts";

export const readFields = fieldsOf(readOptions).map((field) =>
  field.key === "samplesIn" ? { ...field, title: "Orientation" } : field,
);

const fieldsByCommand = new Map<string, Field[]>();

export function fieldsFor(command: string): Field[] {
  const fields = fieldsByCommand.get(command) ?? fieldsOf(findAnalysis(command).options);
  fieldsByCommand.set(command, fields);
  return fields;
}

/** Messages name options as the command line or the API does. This gives them the names that the page shows. */
export function inPageTerms(message: string, command?: string): string {
  const fields = [...readFields, ...(command ? fieldsFor(command) : [])];
  const titleOf = (name: string | undefined): string | undefined =>
    fields.find(({ key }) => key === name || flagName(key) === name)?.title;
  return message.replace(/(?<=^|[ (])--([a-z-]+)|(?<=option )"(\w+)"/g, (whole, flag?: string, key?: string) => {
    const title = titleOf(flag ?? key);
    return title ? `“${title}”` : whole;
  });
}
