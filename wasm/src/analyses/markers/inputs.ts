// From the settings, with their columns and files, to the core's options.
import type { Core, MarkersOptions, Matrix } from "#core";
import type { TableInput } from "../../engine/protocol.ts";
import { InputError } from "../../errors.ts";
import { counted, listed } from "../../format.ts";
import { isSource } from "../../options.ts";
import { matchIds } from "../../table/ids.ts";
import { toTable } from "../../table/input.ts";
import { numbered, type Orientation, type Table } from "../../table/table.ts";
import { columnValues } from "../metadata.ts";
import { toCorePipeline } from "../pipeline.ts";
import { levelsOf } from "../variance/columns.ts";
import type { SampleValues, TestSettings } from "./options.ts";

export interface Inputs {
  options: Omit<MarkersOptions, "method">;
  /** Of the given labels, in the order of their numbers. */
  labelNames: string[];
  testSamples: string[];
  notes: string[];
}

const noMatrix: Matrix = { rows: 0, columns: 0, values: new Float64Array() };

function sampleValues(table: Table, given: string | SampleValues, flag: string, owner?: string): SampleValues {
  if (typeof given === "string") return columnValues(table, given, flag, owner);
  if (given.length === table.samples.length) return given;
  throw new InputError(
    `${flag} has ${counted(given.length, "value")} for ${counted(table.samples.length, "sample")}. Give one for each, with null where it is unknown.`,
  );
}

/** Numbers the levels from 0 in their natural order. An unknown value is -1. */
function coded(values: SampleValues): { names: string[]; codes: number[] } {
  const texts = values.map((value) => (value === null ? null : String(value)));
  const names = levelsOf({ values: texts });
  const positions = new Map<string | null, number>(names.map((name, position) => [name, position]));
  return { names, codes: texts.map((text) => positions.get(text) ?? -1) };
}

async function readSecond(core: Core, input: TableInput, samplesIn: Orientation, flag: string): Promise<Table> {
  try {
    return await toTable(core, input, isSource(input) || Array.isArray(input) ? { samplesIn } : {});
  } catch (failure) {
    throw failure instanceof InputError ? new InputError(`In ${flag}: ${failure.message}`) : failure;
  }
}

/** Where each of the table's features is in another table, or -1. Features without names go by position. */
function featurePositions({ features }: Table, other: Table): number[] {
  const isUnnamed = (names: string[]): boolean => names.join() === numbered("feature", names.length).join();
  const byPosition = other.features.length === features.length && (isUnnamed(features) || isUnnamed(other.features));
  return byPosition ? [...features.keys()] : matchIds(features, other.features);
}

async function readCovariance(core: Core, table: Table, input: TableInput): Promise<Matrix> {
  const given = await readSecond(core, input, "rows", "--covariance");
  const size = given.features.length;
  const positions = featurePositions(table, given);
  const absent = table.features.filter((_, j) => positions[j] === -1);
  if (given.samples.length !== size || absent.length > 0) {
    const fault = absent.length > 0 ? `lacks ${listed(absent, 3)}` : "is not square";
    throw new InputError(`The covariance ${fault}. Give a row and a column for each feature, in the same order.`);
  }
  const values = new Float64Array(positions.length ** 2);
  let at = 0;
  for (const j of positions) for (const i of positions) values[at++] = given.values[j * size + i] as number;
  return { rows: positions.length, columns: positions.length, values };
}

function alignTestTable(table: Table, second: Table): Matrix {
  const positions = featurePositions(table, second);
  if (positions.every((position) => position < 0)) {
    throw new InputError(
      `The test table shares no feature with the table. Give it the same names, with samples in ${table.samplesIn}.`,
    );
  }
  const rows = second.samples.length;
  const values = new Float64Array(rows * positions.length).fill(Number.NaN);
  positions.forEach((position, j) => {
    if (position >= 0) values.set(second.values.subarray(position * rows, (position + 1) * rows), j * rows);
  });
  const inTable = new Map(table.samples.map((id, i) => [id, i]));
  const repeated = second.samples.filter((id, row) => {
    const i = inTable.get(id);
    const agrees = (position: number, j: number): boolean =>
      position < 0 || Object.is(values[j * rows + row], table.values[j * table.samples.length + (i ?? 0)]);
    return i !== undefined && positions.every(agrees);
  });
  if (repeated.length > 0) {
    throw new InputError(`The test table repeats ${listed(repeated, 3)} from the table. Give only new samples.`);
  }
  return { rows, columns: positions.length, values };
}

function donorValues(table: Table, second: Table | undefined, donor: TestSettings["donor"]): SampleValues {
  if (donor === undefined) return [];
  const own = sampleValues(table, donor, "--donor");
  if (!second) return own;
  if (typeof donor !== "string") throw new InputError("With a test table, give --donor as a column of both tables.");
  const others = sampleValues(second, donor, "--donor", "test table");
  const known = new Set(own);
  const shared = [...new Set(others)].filter((name) => name !== null && known.has(name));
  if (shared.length > 0) {
    throw new InputError(`Both tables have samples of ${listed(shared.map(String), 3)}. Test on other donors only.`);
  }
  return [...own, ...others];
}

export async function readInputs(core: Core, table: Table, settings: TestSettings): Promise<Inputs> {
  const { sigma, covariance, testTable, k } = settings;
  if (sigma !== undefined && covariance !== undefined) throw new InputError("Give --sigma or --covariance, not both.");
  const second =
    testTable === undefined ? undefined : await readSecond(core, testTable, table.samplesIn, "--test-table");
  const labels = coded(settings.labels === undefined ? [] : sampleValues(table, settings.labels, "--labels"));
  const donors = coded(donorValues(table, second, settings.donor));
  const leftOut = table.samples.filter((_, i) => labels.codes[i] === -1 || donors.codes[i] === -1);
  const absent = second ? featurePositions(table, second).filter((position) => position < 0).length : 0;
  const notes = [
    leftOut.length > 0 && `Left out ${counted(leftOut.length, "sample")} without a label or donor: ${listed(leftOut)}.`,
    absent > 0 && `The test table lacks ${counted(absent, "feature")}, which therefore count as missing in both.`,
    settings.labels !== undefined &&
      k !== undefined &&
      k !== labels.names.length &&
      "The labels take the place of --k.",
    settings.labels === undefined &&
      k === undefined &&
      "Neither --k nor --labels was given, so the samples were split in two. The consensus analysis suggests a K.",
  ];
  return {
    options: {
      ...settings,
      pipeline: toCorePipeline(table, settings),
      k: labels.names.length || (k ?? 2),
      labels: labels.codes,
      external: settings.labelsFrom === "external",
      donors: donors.codes,
      noise: {
        sigma: sigma ?? null,
        covariance: covariance === undefined ? noMatrix : await readCovariance(core, table, covariance),
        estimate: settings.noise,
      },
      testTable: second ? alignTestTable(table, second) : noMatrix,
      dispersion: settings.dispersion ?? null,
    },
    labelNames: labels.names,
    testSamples: second?.samples ?? [],
    notes: notes.filter((note) => typeof note === "string"),
  };
}
