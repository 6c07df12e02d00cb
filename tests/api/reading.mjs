// What the reader's tests share.
import assert from "node:assert/strict";
import { InputError, readTable } from "../../dist/node/index.js";

export const read = (source, options) => readTable(source, { threads: 1, ...options });

export const inRows = { samplesIn: "rows" };
export const inColumns = { samplesIn: "columns" };

/** One row a sample, with null where a value is missing. */
export const rowsOf = ({ samples, features, values }) =>
  samples.map((_, i) =>
    features.map((_, j) => values[j * samples.length + i]).map((x) => (Number.isNaN(x) ? null : x)),
  );

export const annotationOf = ({ annotations }, name) => annotations.find((column) => column.name === name);

export const assertNote = ({ notes }, pattern) => assert.match(notes.join("\n"), pattern);

export async function assertRefused(work, pattern) {
  await assert.rejects(work, (failure) => {
    assert.ok(failure instanceof InputError, failure.stack);
    assert.match(failure.message, pattern);
    return true;
  });
}
