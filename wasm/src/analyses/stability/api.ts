import { command } from "../../command.ts";
import type { stabilityAnalysis } from "./index.ts";

/** Which samples and clusters survive resampling, for several algorithms on the same resamples. */
export const stability = command<typeof stabilityAnalysis>("stability");
export type StabilityResult = Awaited<ReturnType<typeof stability>>;
