import type { Analysis } from "../../analysis.ts";
import { type CalibrateFindings, calibrateOptions, computeCalibration } from "./calibrate/compute.ts";
import { presentCalibration } from "./calibrate/present.ts";
import { computeMarkers } from "./compute.ts";
import { markersOptions } from "./options.ts";
import { presentMarkers } from "./present.ts";
import type { MarkersFindings } from "./result.ts";

export { featureAnalysis } from "./feature.ts";

export const markersAnalysis: Analysis<typeof markersOptions, MarkersFindings> = {
  name: "markers",
  title: "Markers",
  question: "Which features really differ between the clusters?",
  options: markersOptions,
  compute: computeMarkers,
  present: presentMarkers,
};

export const calibrateAnalysis: Analysis<typeof calibrateOptions, CalibrateFindings> = {
  name: "calibrate",
  title: "Calibration",
  question: "How often would the marker tests be wrong on a table like this?",
  options: calibrateOptions,
  compute: computeCalibration,
  present: presentCalibration,
};
