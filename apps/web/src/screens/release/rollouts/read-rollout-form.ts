import type { Step } from "@crivo/core/rollouts/plan";
import type { TextIssue } from "@crivo/core/values/issues";
import type { RouteInput } from "@/api/route-types";
import { splitLines } from "@/ui/form/draft-fields";
import type { FormValues } from "@/ui/form/form";

type Request = RouteInput<"POST /rollouts">;
export type Guarded = { evaluator: string; measure: string };

const DECIMAL = /^\d+(\.\d+)?$/;

/** Shifting the point in the text keeps 7% from becoming 0.07000000000000001. */
const fromPercent = (text: string): number => (DECIMAL.test(text) ? Number(`${text}e-2`) : Number.NaN);

/** The form speaks in percent and points, the API in shares, so the form names its own issues. */
export function readRolloutForm(values: FormValues, guarded: Guarded[]): { request: Request; issues: TextIssue[] } {
  const issues: TextIssue[] = [];
  const refuse = (field: string, message: string): void => void issues.push({ field, message });
  const { agent = "", version = "", to = "" } = values;

  const typed = (values.steps ?? "").split(/[\s,%]+/).filter(Boolean);
  const shares = typed.map(fromPercent);
  if (!shares.every((share, index) => share > (shares[index - 1] ?? 0) && share < 1)) {
    refuse("steps", "must be growing numbers above 0 and below 100, such as 10, 50");
  }
  const canaries = shares.map((share): Step => ({ stage: "canary", share }));
  const steps: Step[] = values.shadow === undefined ? canaries : [{ stage: "shadow" }, ...canaries];
  if (steps.length === 0) refuse("steps", "must name a share, unless there is a shadow step");

  const shadowed_share = values.shadow === undefined ? 1 : fromPercent(values.shadowed_share?.trim() ?? "100");
  if (!(shadowed_share > 0 && shadowed_share <= 1)) refuse("shadowed_share", "must be a number above 0 and up to 100");

  if (guarded.length === 0) refuse("", "Tick at least one measure to guard.");
  const metrics = guarded.map((metric, index) => {
    const field = `metrics[${index}].margin`;
    const margin = fromPercent(values[field]?.trim() ?? "");
    if (!(margin > 0 && margin <= 0.5)) refuse(field, "must be a number above 0 and up to 50");
    return { ...metric, margin, ...(values[`metrics[${index}].basis`] === "truth" && { basis: "truth" as const }) };
  });

  const eligible_slices = splitLines(values.eligible_slices ?? "");
  const advance = values.automatic === undefined ? "manual" : "automatic";
  return { request: { agent, version, to, steps, metrics, eligible_slices, shadowed_share, advance }, issues };
}
