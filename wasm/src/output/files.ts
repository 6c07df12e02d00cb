import type { Envelope } from "../analysis.ts";
import { toJson } from "./json.ts";

/** Everything that a result exports, by file name. */
export async function outputFiles(result: Envelope): Promise<Map<string, string>> {
  return new Map([[`${result.command}.json`, toJson(result)]]);
}
