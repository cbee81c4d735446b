import { reasonSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { digestOfTyped, recordAudit } from "#platform/audit/record-audit";
import { onLabels } from "#platform/database/kysely";
import { allOf } from "#platform/database/sql";
import { notFound, serviceError } from "#platform/errors";
import { defineUseCase } from "#platform/use-cases/use-case";
import { visibleSubjects } from "#records/executions/visible-executions";
import { appendLabels, lockLabels } from "./append-labels.ts";
import { loadLabels } from "./list-labels.ts";

export const retractLabel = defineUseCase({
  summary: "Retract a gold label with a reason. Its measure then has none, and the record stays",
  permission: "labels:write",
  input: z.strictObject({ id: z.guid(), reason: reasonSchema }),
  output: z.object({
    id: z.string().describe("The retraction's own id."),
    request_id: z.string().optional().describe("Set when it waits for a second person. The label still counts."),
  }),
  async run(ctx, { id, reason }) {
    const where = allOf(await visibleSubjects(ctx), onLabels("l.id", "=", id));
    return ctx.db.$transaction(async (tx) => {
      await lockLabels(tx, ctx.orgId);
      const [label] = (await loadLabels(tx, ctx.orgId, where, { page: 1, page_size: 1 })).data;
      if (!label) throw notFound("label", id);
      if (!label.gold) throw serviceError("not_gold");

      const { execution_id, agent_id, evaluator_id } = await tx.label.findUniqueOrThrow({ where: { id } });
      const { measure, selection, probability, value } = label;
      const subject = { execution_id, agent_id, evaluator_id, measure, selection, probability, item_id: null };
      const { ids, request_id } = await appendLabels(tx, ctx, [
        {
          ...subject,
          value: null,
          rationale: reason,
          source: "person",
          annotator: null,
          kind: "retraction",
          decides: true,
        },
      ]);
      const part = label.unit === "execution" ? {} : { unit: label.unit, step: label.step?.id };
      const before = { execution_id: label.execution_id, ...part, evaluator: label.evaluator, measure, value };
      await recordAudit(tx, ctx, {
        action: "label.retracted",
        subject: id,
        before,
        after: { reason_digest: digestOfTyped(reason), request_id },
      });
      return { id: ids[0] ?? "", request_id };
    });
  },
});
