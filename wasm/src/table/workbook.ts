import { strFromU8, unzipSync, zipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { InputError } from "../errors.ts";
import { counted } from "../format.ts";
import { limits, unpackedLimit, workbookTooLarge } from "./limits.ts";
import { headOf, isFilled, type Row, type Sheet } from "./sheet.ts";

export interface WorkbookSheet {
  name: string;
  /** Cells of each type, apart from the first row and column. */
  numbers: number;
  words: number;
  open(): Promise<Sheet>;
}

const addressAttribute = /\br\s*=\s*["'](?<=<[^<>]*)(?:([A-Z]{0,3})(\d{1,7})["'])?(?=([^<>]*))/g;

/** The library fills a sheet's whole rectangle, so one distant or garbled address could exhaust memory. */
function rectangleOf(xml: string): number {
  if (!xml.includes("sheetData")) return 0;
  let [rows, columns] = [0, 1];
  for (const [, letters = "", digits, rest = ""] of xml.matchAll(addressAttribute)) {
    if (digits === undefined || Number(digits) > 2 ** 20) throw new RangeError("Not the address of a cell");
    if (rest.endsWith("/")) continue;
    let column = 0;
    for (const letter of letters) column = 26 * column + letter.charCodeAt(0) - 64;
    [rows, columns] = [Math.max(rows, Number(digits)), Math.max(columns, column)];
  }
  return rows * columns;
}

/** The workbook with its sizes checked and its parts stored unpacked, which the library reads without a worker. */
function withinLimits(bytes: Uint8Array): Uint8Array {
  const most = unpackedLimit(bytes.length, 32e6, limits.workbookBytes);
  let size = 0;
  const isPart = (name: string): boolean => /^xl\/.*\.(xml|rels)$/.test(name);
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (isPart(name)) size += originalSize;
      return false;
    },
  });
  if (size > most) throw workbookTooLarge(most);
  const parts = unzipSync(bytes, { filter: ({ name }) => isPart(name) });
  if (!parts["xl/workbook.xml"]) {
    throw new InputError(
      "This is a zip archive, but not an .xlsx workbook. Unzip it, or save the table as .xlsx or CSV.",
    );
  }
  if (Object.values(parts).reduce((cells, part) => cells + rectangleOf(strFromU8(part)), 0) > limits.heldCells) {
    throw new InputError(
      `The workbook spans more than ${counted(limits.heldCells, "cell")}, which is the limit. ` +
        "Delete any stray cell far from the table, or save the sheet as CSV.",
    );
  }
  return zipSync(parts, { level: 0 });
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toJSON()?.replace("T00:00:00.000Z", "") ?? "";
  return typeof cell === "boolean" ? String(cell).toUpperCase() : String(cell ?? "");
}

function describe(name: string, data: unknown[][]): WorkbookSheet {
  const margin = data[0]?.findIndex((_, c) => data.some((row) => row[c] !== null)) ?? 0;
  function* rows(): Generator<Row[]> {
    for (const [i, row] of data.entries()) {
      const cells = row.slice(margin).map(cellText);
      if (cells.some(isFilled)) yield [{ line: i + 1, cells }];
    }
  }
  const found = { numbers: 0, words: 0 };
  for (const row of data.slice(1)) {
    for (const cell of row.slice(1)) if (cell !== null) found[Number.isNaN(Number(cell)) ? "words" : "numbers"]++;
  }
  const countRows = async (): Promise<number> => data.length;
  return {
    name,
    ...found,
    open: async () => ({ layout: "Excel workbook", delimiter: null, head: await headOf(rows()), countRows, rows }),
  };
}

export async function openWorkbook(bytes: Uint8Array): Promise<WorkbookSheet[]> {
  try {
    return (await readWorkbook(withinLimits(bytes))).map(({ sheet, data }) => describe(String(sheet), data));
  } catch (failure) {
    if (failure instanceof InputError) throw failure;
    throw new InputError(
      "The workbook is damaged or cut short. Open it in a spreadsheet and save it again, or as CSV.",
    );
  }
}
