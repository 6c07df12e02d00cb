import { InputError } from "../errors.ts";
import { listed } from "../format.ts";
import { type Bytes, sizeOf, startsWith, unpacked } from "./bytes.ts";
import { openText } from "./delimited.ts";
import { limits, unpackedLimit } from "./limits.ts";
import { quoted, type Sheet } from "./sheet.ts";
import type { Source } from "./table.ts";
import { openWorkbook, type WorkbookSheet, workbookTooLarge } from "./workbook.ts";

export interface OpenFile {
  /** Empty unless the file is a workbook. */
  sheetNames: string[];
  /** The named sheet, or else the first that holds a fair share of numbers or of words. */
  sheet(name: string | undefined, wanted: "numbers" | "words"): Promise<Sheet & { name: string | null }>;
}

function toBytes(source: Source): Bytes {
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (source instanceof URL) throw new InputError("Give the file's contents, not its address.");
  if (typeof source !== "string") return source;
  if (!/[\r\n]/.test(source) && /^[~.]?[\\/]|^\w:\\|\.[a-z]{2,4}$/i.test(source)) {
    throw new InputError(
      `${quoted(source)} looks like a path. Give the file's contents, or in Node pathToFileURL(path).`,
    );
  }
  return new TextEncoder().encode(source);
}

async function workbookBytes(bytes: Bytes): Promise<Uint8Array | undefined> {
  const most = unpackedLimit(sizeOf(bytes), 32e6, limits.workbookBytes);
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of unpacked(bytes)) {
    if (size === 0 && (await startsWith(piece, [0xd0, 0xcf, 0x11, 0xe0]))) {
      throw new InputError("This is an old .xls workbook, or one with a password. Save it as plain .xlsx or as CSV.");
    }
    if (size === 0 && !(await startsWith(piece, [0x50, 0x4b, 3, 4]))) return undefined;
    size += piece.length;
    if (size > most) throw workbookTooLarge(most);
    pieces.push(piece);
  }
  return size === 0 ? undefined : new Uint8Array(await new Blob(pieces as BlobPart[]).arrayBuffer());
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

export async function openFile(source: Source): Promise<OpenFile> {
  const bytes = toBytes(source);
  const zipped = await workbookBytes(bytes);
  const sheets = zipped && (await openWorkbook(zipped));
  return {
    sheetNames: sheets?.map(({ name }) => name) ?? [],
    async sheet(name, wanted) {
      if (!sheets && name !== undefined) {
        throw new InputError(`The file is not a workbook, so it has no sheet ${quoted(name)}. Leave that option out.`);
      }
      const chosen = sheets && chooseSheet(sheets, name, wanted);
      const sheet = await (chosen ? chosen.open() : openText(bytes));
      if (sheet.head.length === 0) {
        const subject = chosen ? `The sheet ${quoted(chosen.name)}` : "The file";
        throw new InputError(`${subject} is empty. Give a table with a header line and rows of data below it.`);
      }
      return { ...sheet, name: chosen?.name ?? null };
    },
  };
}
