import type { Core } from "#core";
import { InputError } from "../errors.ts";
import { listed } from "../format.ts";
import { Contents, fileChanged, type Pieces } from "./contents.ts";
import { openText } from "./delimited.ts";
import { limits, unpackedLimit, workbookTooLarge } from "./limits.ts";
import { quoted, type Sheet } from "./sheet.ts";
import type { Source } from "./table.ts";
import { startsWith, unpacked } from "./unpack.ts";
import type { WorkbookSheet } from "./workbook.ts";

export interface OpenFile {
  /** Empty unless the file is a workbook. */
  sheetNames: string[];
  /** The named sheet, or else the first that holds a fair share of numbers or of words. */
  sheet(name: string | undefined, wanted: "numbers" | "words"): Promise<Sheet & { name: string | null }>;
}

function toBytes(source: string | Uint8Array | ArrayBuffer): Uint8Array {
  if (typeof source !== "string") return source instanceof Uint8Array ? source : new Uint8Array(source);
  if (!/[\r\n]/.test(source) && /^[~.]?[\\/]|^\w:\\|\.[a-z]{2,4}$/i.test(source)) {
    throw new InputError(
      `${quoted(source)} looks like a path. Give the file's contents, or in Node pathToFileURL(path).`,
    );
  }
  return new TextEncoder().encode(source);
}

function toContents(source: Source): Contents {
  if (source instanceof Contents) return source;
  if (source instanceof URL) throw new InputError("Give the file's contents, not its address.");
  if (source instanceof Blob) {
    return Contents.bySlices(source.size, async (start, end) => {
      const reading = source.slice(start, end).arrayBuffer();
      return new Uint8Array(await reading.catch(() => Promise.reject<ArrayBuffer>(fileChanged())));
    });
  }
  const bytes = toBytes(source);
  return Contents.bySlices(bytes.length, (start, end) => bytes.subarray(start, end));
}

/** All of the bytes if they are a workbook, which cannot be read in pieces. */
async function workbookBytes(pieces: Pieces, packedSize: number): Promise<Uint8Array | undefined> {
  const most = unpackedLimit(packedSize, 32e6, limits.workbookBytes);
  const copies: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for await (const piece of pieces) {
    if (size === 0 && (await startsWith([piece], [0xd0, 0xcf, 0x11, 0xe0]))) {
      throw new InputError("This is an old .xls workbook, or one with a password. Save it as plain .xlsx or as CSV.");
    }
    if (size === 0 && !(await startsWith([piece], [0x50, 0x4b, 3, 4]))) return undefined;
    size += piece.length;
    if (size > most) throw workbookTooLarge(most);
    copies.push(new Uint8Array(piece));
  }
  return size === 0 ? undefined : new Uint8Array(await new Blob(copies).arrayBuffer());
}

function chooseSheet(sheets: WorkbookSheet[], name: string | undefined, wanted: "numbers" | "words"): WorkbookSheet {
  const most = Math.max(...sheets.map((sheet) => sheet[wanted]));
  const chosen =
    name === undefined
      ? (sheets.find((sheet) => sheet[wanted] >= most / 4 && sheet.numbers + sheet.words > 0) ?? sheets[0])
      : (sheets.find((sheet) => sheet.name === name) ?? sheets[Number(name) - 1]);
  if (chosen) return chosen;
  if (name === undefined) throw new InputError("The workbook has no sheets. Save the table again.");
  const names = sheets.map((sheet) => quoted(sheet.name));
  throw new InputError(`The workbook has no sheet ${quoted(name)}. Its sheets are ${listed(names, 20)}.`);
}

export async function openFile(source: Source, core: Core): Promise<OpenFile> {
  const contents = toContents(source);
  const pieces = await unpacked(contents);
  const zipped = await workbookBytes(pieces(), contents.size);
  const sheets = zipped && (await (await import("./workbook.ts")).openWorkbook(zipped));
  return {
    sheetNames: sheets?.map(({ name }) => name) ?? [],
    async sheet(name, wanted) {
      if (!sheets && name !== undefined) {
        throw new InputError(`The file is not a workbook, so it has no sheet ${quoted(name)}. Leave that option out.`);
      }
      const chosen = sheets && chooseSheet(sheets, name, wanted);
      const sheet = await (chosen ? chosen.open() : openText(pieces, core));
      if (sheet.head.length === 0) {
        const subject = chosen ? `The sheet ${quoted(chosen.name)}` : "The file";
        throw new InputError(`${subject} is empty. Give a table with a header line and rows of data below it.`);
      }
      return { ...sheet, name: chosen?.name ?? null };
    },
  };
}
