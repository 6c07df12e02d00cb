import { command } from "../../command.ts";
import type { calibrateAnalysis, markersAnalysis } from "./index.ts";

/** Which features differ between clusters, by tests that allow for the clusters having come from the same table. */
export const markers = command<typeof markersAnalysis>("markers");
export type MarkersResult = Awaited<ReturnType<typeof markers>>;

/** The error rates of the marker tests on simulated tables that resemble this one but hold no groups. */
export const calibrate = command<typeof calibrateAnalysis>("calibrate");
export type CalibrateResult = Awaited<ReturnType<typeof calibrate>>;
