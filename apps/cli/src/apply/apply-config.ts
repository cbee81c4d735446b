import { changeSchema } from "@crivo/core/governance/governance-file";
import { countOf } from "@crivo/core/values/text";
import { z } from "zod";
import type { Client } from "../client/client.ts";
import { type Line, type Part, styled } from "../terminal/print.ts";

export type ApplyOptions = { approve?: boolean; dryRun?: boolean; prune?: boolean };

// A newer server may know more kinds of change.
const anyChangeSchema = changeSchema.extend({ kind: z.string(), change: z.string() }).loose();
const resultSchema = z.looseObject({
  changes: z.array(anyChangeSchema),
  pending: z.array(anyChangeSchema),
  dry_run: z.boolean(),
  warnings: z.array(z.string()).optional(),
});
type Result = z.output<typeof resultSchema>;

export function applyConfig(client: Client, config: unknown, options: ApplyOptions): Promise<Result> {
  const { approve = false, dryRun = false, prune = false } = options;
  return client.post(
    `config?approve=${approve}&dry_run=${dryRun}&prune=${prune}`,
    config,
    resultSchema.extend({ dry_run: z.literal(dryRun) }),
  );
}

export function describeApplied(
  { changes, pending, dry_run, warnings = [] }: Result,
  { approve }: ApplyOptions,
): Line[] {
  const count = countOf(changes.length, "change");
  const summary = dry_run ? `Dry run: ${count} would be made.` : `Applied ${count}.`;
  const nothing = pending.length ? "Nothing has changed yet." : "Nothing to change.";
  const lines: Line[] = [styled(changes.length ? summary : nothing, "bold"), ...changes.map(describe)];
  if (pending.length) {
    const hasDrafts = !approve && pending.some(({ change }) => change === "approved");
    const hint = hasDrafts ? " (for evaluator versions, apply again with --approve)" : "";
    lines.push("", styled(`Not in force until approved${hint}:`, "yellow"), ...pending.map(describe));
  }
  if (warnings.length) lines.push("", ...warnings.map((warning): Line => [styled("Warning: ", "yellow"), warning]));
  return lines;
}

function describe({ change, summary, request_id }: z.output<typeof anyChangeSchema>): Line {
  return ["  ", markOf(change), ` ${summary}`, styled(request_id ? ` Request ${request_id}` : "", "dim")];
}

function markOf(change: string): Part {
  if (change === "created") return styled("+", "green");
  return change === "retired" ? styled("-", "red") : styled("~", "yellow");
}
