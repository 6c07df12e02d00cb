import * as z from "zod";
import { choice, file, flag } from "../options.ts";

const name = (title: string, description: string) => z.string().optional().meta({ title, description });

const names = (title: string, description: string) => z.array(z.string()).optional().meta({ title, description });

/** These choose among a file's cells, so they mean nothing for a table that has been read. */
export const fileOptions = z.strictObject({
  sheet: name("Sheet", "The workbook's sheet. By default, the first that holds a table of numbers."),
  headerLine: z.int().min(0).optional().meta({
    title: "Header line",
    description: "The line that names the columns, or 0 if none does. Found by itself in most files.",
  }),
  idColumn: name("Id column", "The table's column that names its rows."),
  measurementColumns: names("Measurement columns", "Columns of the table to read as numbers, whatever their names."),
  annotationColumns: names("Annotation columns", "Columns of the table that describe its rows and are not analysed."),
  skipColumns: names("Skipped columns", "Columns of the table to leave out."),
  decimal: choice({ point: "Point: 1,234.5", comma: "Comma: 1.234,5" })
    .optional()
    .meta({ title: "Decimal mark", description: "Needed only for numbers such as 1,234, which can be read two ways." }),
});

export const readOptions = z.strictObject({
  samplesIn: z.enum(["rows", "columns"]).optional().meta({
    title: "Samples are in",
    description: "Where the samples are. Needed only when the file and its metadata do not settle it.",
  }),
  metadata: file().meta({ title: "Metadata", description: "Sample annotations, joined by id." }),
  distances: flag(false).meta({ title: "Distance matrix", description: "The table holds distances between samples." }),
  ...fileOptions.shape,
  metadataSheet: name("Metadata sheet", "The sheet with the metadata, in its own workbook or else in the table's."),
  metadataId: name("Metadata id column", "The metadata's column of sample ids. By default, the one that matches best."),
  asCategory: names("Categories", "Metadata columns whose numbers are only labels."),
  asNumber: names("Quantities", "Metadata columns whose numbers are quantities."),
  preview: z.boolean().optional().meta({
    apiOnly: true,
    description: "Return what could be read, with the fault in `reading.problem`, in place of an error.",
  }),
});

export type ReadOptions = z.input<typeof readOptions>;

export type ReadSettings = Partial<z.output<typeof readOptions>>;
