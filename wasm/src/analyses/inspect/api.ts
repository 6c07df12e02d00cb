import { command } from "../../command.ts";
import type { inspectAnalysis } from "./index.ts";

/** The table as read, before any transform or filter. */
export const inspect = command<typeof inspectAnalysis>("inspect");
export type InspectResult = Awaited<ReturnType<typeof inspect>>;
