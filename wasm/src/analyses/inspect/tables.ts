import type { Envelope } from "../../analysis.ts";
import { listed } from "../../format.ts";
import type { Cell, DataTable } from "../../presentation.ts";
import type { Annotation } from "../../table/table.ts";
import type { InspectFindings } from "./index.ts";

function annotationRow({ name, kind, values }: Annotation): Cell[] {
  const present = values.filter((value) => value !== null);
  const levels = [...new Set(present)];
  const examples = listed(
    levels.map((level) => level.slice(0, 20)),
    3,
  );
  return [name, kind, levels.length, values.length - present.length, examples];
}

export function inspectionTables({
  features,
  featureMeans,
  annotations,
  reading,
}: InspectFindings & Envelope): DataTable[] {
  const { samples = [], metadata = [] } = reading?.unmatched ?? {};
  const tables: DataTable[] = [
    {
      id: "metadata",
      title: "Metadata",
      columns: ["Column", "Kind", "Distinct", "Missing", "Values"],
      rows: annotations.map(annotationRow),
      inSummary: true,
    },
    {
      id: "skipped-lines",
      title: "Skipped lines",
      columns: ["Line", "Reason", "Text"],
      rows: reading?.skipped.map(({ line, reason, text }) => [line, reason, text]) ?? [],
    },
    {
      id: "unmatched-ids",
      title: "Ids without a match",
      columns: ["Id", "Found only in"],
      rows: [...samples.map((id) => [id, "table"]), ...metadata.map((id) => [id, "metadata"])],
    },
    {
      id: "feature-means",
      title: "Mean of each feature",
      columns: ["Feature", "Mean"],
      rows: features.map((feature, j) => [feature, featureMeans[j] ?? null]),
    },
  ];
  return tables.filter(({ rows }) => rows.length > 0);
}
