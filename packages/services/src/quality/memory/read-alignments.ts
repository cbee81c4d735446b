import { nameSchema } from "@crivo/core/values/text";
import { jobError, jobErrorFields, wordedOrNull } from "@crivo/core/wording/stored-errors";
import { z } from "zod";
import type { Alignment } from "#generated/client";
import { notFound } from "#platform/errors";
import { signatureSchema } from "#platform/use-cases/actor";
import { pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { loadEvaluator } from "#records/evaluators/stored-evaluator";
import { storedRequestSchema } from "./plan-alignment.ts";

const statusSchema = z.enum(["queued", "embedding", "distilling", "done", "failed"]);

const alignmentView = storedRequestSchema.extend({
  id: z.string(),
  status: statusSchema,
  progress: z.object({ done: z.int(), total: z.int() }).describe("Texts while embedding, batches while distilling."),
  from_version: z.int(),
  evaluator_version: z.int().nullable().describe("The draft that it made."),
  labels: z.object({ added: z.int(), removed: z.int() }),
  cost_usd: z.string().nullable().describe("So far. Null if a call was unpriced."),
  ...jobErrorFields,
  requested_by: signatureSchema,
  created_at: z.iso.datetime(),
  finished_at: z.iso.datetime().nullable(),
});

function toView(row: Alignment): z.output<typeof alignmentView> {
  const ending = row.error === null ? "done" : "failed";
  return {
    id: row.id,
    status: row.finished_at ? ending : statusSchema.parse(row.step ?? "queued"),
    progress: { done: row.step_done, total: row.step_total },
    from_version: row.from_version,
    evaluator_version: row.made_version,
    ...storedRequestSchema.parse(row.request),
    labels: { added: row.label_ids.length, removed: row.stale_label_ids.length },
    cost_usd: row.cost_is_unknown ? null : row.known_cost_usd.toFixed(),
    ...wordedOrNull({ error: jobError(row) }),
    requested_by: signatureSchema.parse(row.requested_by),
    created_at: row.created_at.toISOString(),
    finished_at: row.finished_at?.toISOString() ?? null,
  };
}

export const getAlignment = defineUseCase({
  summary: "Get an alignment with its progress",
  permission: "read",
  input: z.strictObject({ id: z.guid() }),
  output: alignmentView,
  async run({ db, orgId }, { id }) {
    const row = await db.alignment.findFirst({ where: { id, org_id: orgId } });
    if (!row) throw notFound("alignment", id);
    return toView(row);
  },
});

export const listAlignments = defineUseCase({
  summary: "List an evaluator's alignments, newest first",
  permission: "read",
  input: z.strictObject({ name: nameSchema, ...pageFields }),
  output: pageOf(alignmentView),
  async run({ db, orgId }, input) {
    const where = { evaluator_id: (await loadEvaluator(db, orgId, input.name)).id };
    const rows = await db.alignment.findMany({ where, orderBy: { id: "desc" }, ...rangeOf(input) });
    return toPage(input, rows.map(toView), await db.alignment.count({ where }));
  },
});
