import { command } from "../../command.ts";
import type { opinionsAnalysis } from "./index.ts";

/** Second opinions on the number of groups: SigClust for every pair of clusters, and Clest. */
export const opinions = command<typeof opinionsAnalysis>("opinions");
export type OpinionsResult = Awaited<ReturnType<typeof opinions>>;
