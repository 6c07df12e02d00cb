// Everything behind the first screen. All elements on a page share this one copy, and so its workers.
// The options come first: they stop zod from trying eval, which the policy would report.
import "../../wasm/src/options.ts";
import { warmUp } from "../../wasm/src/engine/client.ts";
import "../lessons/body.ts";
import { openStudio } from "../studio/client.ts";
import { exampleFiles } from "./opening.ts";
import "./workspace.ts";

export default {
  /** Loads the engine, the studio and the examples ahead of their use. */
  prepare: (): Promise<unknown> => Promise.all([warmUp(), openStudio(), exampleFiles()]),
};
