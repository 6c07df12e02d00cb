import { command } from "../../command.ts";
import type { auditAnalysis } from "./index.ts";

/** Every analysis that the inputs allow. `present(result).parts` answers the five questions. */
export const audit = command<typeof auditAnalysis>("audit");
export type AuditResult = Awaited<ReturnType<typeof audit>>;
