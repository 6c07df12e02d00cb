import * as z from "zod";
import { file, flag } from "../options.ts";

export const readOptions = z.strictObject({
  samplesIn: z.enum(["rows", "columns"]).optional().meta({
    title: "Samples are in",
    description: "Where the samples are. Needed only when the file and its metadata do not settle it.",
  }),
  metadata: file().meta({ title: "Metadata", description: "Sample annotations, joined by id." }),
  distances: flag(false).meta({ title: "Distance matrix", description: "The table holds distances between samples." }),
});

export type ReadOptions = z.input<typeof readOptions>;
