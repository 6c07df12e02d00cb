// What the page downloads and reopens. Files cross to the page as blobs, which are not copied.
import type { Envelope } from "../../wasm/src/analysis.ts";
import { chartSvg, standaloneSpec, viewOf } from "../../wasm/src/output/chart.ts";
import { toCsv } from "../../wasm/src/output/csv.ts";
import { outputFiles, reportOf } from "../../wasm/src/output/files.ts";
import { agrees } from "../../wasm/src/output/record.ts";
import { isSavedAnalysis, packAnalysis, type SavedAnalysis, unpackAnalysis } from "../../wasm/src/output/saved.ts";
import type { Invocation } from "../../wasm/src/output/settings.ts";
import { zipped } from "../../wasm/src/output/zip.ts";
import { canvasOf } from "./drawing.ts";
import { figureAt, gridAt } from "./presenting.ts";
import type { Source } from "./protocol.ts";

/** Without a type that matches its name, a browser may add an extension of its own. */
const blob = (contents: BlobPart, type: string): Blob => new Blob([contents], { type });

export const csv = (source: Source): Blob => blob(toCsv(gridAt(source)), "text/csv");

export const svg = async (source: Source & { name: string }): Promise<Blob> =>
  blob(await chartSvg(figureAt(source), source.name), "image/svg+xml");

/** At three times the size, which is about 300 dots an inch in print. */
export const png = async (source: Source): Promise<Blob> =>
  (await canvasOf(await viewOf(standaloneSpec(figureAt(source))), 3)).convertToBlob();

/** Lets the page's other requests through before each chart, so that tables scroll during a long export. */
const inTurn: typeof chartSvg = async (figure, name) => {
  await new Promise((resolve) => setTimeout(resolve));
  return chartSvg(figure, name);
};

type Whole = { result: Envelope; given: Invocation };

export const report = async ({ result, given }: Whole): Promise<Blob> =>
  blob(await reportOf(result, given, inTurn), "text/html");

export const allFiles = async ({ result, given }: Whole): Promise<Blob> =>
  blob(zipped(await outputFiles(result, given, inTurn)), "application/zip");

export const save = async (analysis: SavedAnalysis): Promise<Blob> =>
  blob(await packAnalysis(analysis), "application/octet-stream");

/** Nothing, if the file is not a saved analysis. */
export const reopen = async ({ file }: { file: File }): Promise<SavedAnalysis | undefined> =>
  (await isSavedAnalysis(file)) ? unpackAnalysis(file) : undefined;

export const isSame = ({ saved, result }: { saved: Envelope; result: Envelope }): boolean => agrees(saved, result);
