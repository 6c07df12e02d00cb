import { command } from "../../command.ts";
import type { sourcesAnalysis } from "./index.ts";

/** Which choice makes a clustering unstable: sampling, features, preprocessing, initialization or the model. */
export const sources = command<typeof sourcesAnalysis>("sources");
export type SourcesResult = Awaited<ReturnType<typeof sources>>;
