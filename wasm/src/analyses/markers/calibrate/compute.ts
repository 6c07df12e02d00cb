import * as z from "zod";
import type { Calibration, CalibrationNull, MarkerMethod, Preparation, QqPoint } from "#core";
import type { Context, Envelope } from "../../../analysis.ts";
import { choice, count } from "../../../options.ts";
import { toMatrix } from "../../../table/table.ts";
import { preparationNotes } from "../../pipeline.ts";
import { readInputs } from "../inputs.ts";
import { groupShape, methodNames, testShape, withAlgorithm } from "../options.ts";
import { type Recorded, recorded, unusedNotes } from "../recorded.ts";

const nullNames: Record<CalibrationNull, string> = {
  correlated: "with the table's correlations",
  independent: "with independent features",
};

const method = choice(methodNames);

export const calibrateOptions = z.strictObject({
  ...groupShape,
  method: z
    .union([z.array(method).min(1), z.custom<MarkerMethod>((one) => method.safeParse(one).success)])
    .default(["gated"])
    .meta({ title: "Methods", description: "The methods to try. Ordinary tests always run beside them.", basic: true }),
  simulations: count(2, 10000, 200).meta({
    title: "Null tables",
    description: "How many tables without groups to simulate.",
    basic: true,
  }),
  null: choice(nullNames)
    .default("correlated")
    .meta({ title: "One population", description: "What the simulated tables keep, beside means and variances." }),
  ...testShape,
});

type Settings = z.output<typeof calibrateOptions>;

/** Intervals are at 95%. A comparison for which the method makes no test counts as p = 1. */
export interface MethodRates {
  /** `naive` is the ordinary test, and `external` the same for labels from outside the table. */
  method: MarkerMethod | "naive" | "external";
  /** The share of comparisons with p at most the level. */
  rejectionRate: number;
  rejectionInterval: [number, number];
  /** The share of tables with any marker. */
  anyDiscoveryRate: number;
  anyDiscoveryInterval: [number, number];
  meanDiscoveries: number;
  testedShare: number;
  qq: QqPoint[];
}

export interface CalibrateFindings {
  options: Recorded & Pick<Settings, "simulations" | "null"> & { method: MarkerMethod[] };
  notes: string[];
  preparation: Preparation;
  methods: MethodRates[];
}

export type Calibrated = CalibrateFindings & Envelope;

function ratesOf(name: MethodRates["method"], { rejection, anyDiscovery, ...rest }: Calibration): MethodRates {
  return {
    method: name,
    rejectionRate: rejection.rate,
    rejectionInterval: [rejection.low, rejection.high],
    anyDiscoveryRate: anyDiscovery.rate,
    anyDiscoveryInterval: [anyDiscovery.low, anyDiscovery.high],
    ...rest,
  };
}

export async function computeCalibration(context: Context, given: Settings): Promise<CalibrateFindings> {
  const { core, table, execution } = context;
  const isExternal = given.labelsFrom === "external";
  const methods: MarkerMethod[] = isExternal ? ["gated"] : [...new Set([given.method].flat())];
  const settings = withAlgorithm(given, methods);
  const inputs = await readInputs(core, table, settings);
  const { simulations } = given;
  const options = { markers: { ...inputs.options, method: "gated" as const }, methods, null: given.null, simulations };
  const result = core.calibrate(toMatrix(table), options, execution);

  const notes = [
    given.labels !== undefined &&
      !isExternal &&
      "Given labels cannot be made again, so --algorithm clustered each simulated table into as many groups.",
    given.donor !== undefined &&
      "The simulated samples are independent: they have the table's donors, but no donor effects.",
    methods.includes("count-split") &&
      "Count splitting was tried on independent negative binomial counts with the table's means, dispersions and depths.",
  ];
  const chosen = result.methods.map((rates, at) => ratesOf(isExternal ? "external" : (methods[at] ?? "gated"), rates));
  return {
    options: { ...recorded(settings, inputs, result.preparation), method: methods, null: given.null, simulations },
    notes: [
      ...inputs.notes,
      ...preparationNotes(table, settings, result.preparation),
      ...unusedNotes(settings, methods),
      ...notes.filter((note) => note !== false),
    ],
    preparation: result.preparation,
    methods: isExternal ? chosen : [...chosen, ratesOf("naive", result.naive)],
  };
}
