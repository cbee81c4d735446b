import { z } from "zod";
import { queryRow } from "#platform/database/sql";
import { refuseAgentLimits } from "#platform/use-cases/actor";
import { defineUseCase } from "#platform/use-cases/use-case";

const summaryView = z.object({
  entries: z.int(),
  waiting: z.int().describe("Judgments and gate decisions that are not sealed yet."),
  subject_kinds: z.array(z.string()),
});

export const summarizeAuditLog = defineUseCase({
  summary: "Say how long the audit log is, what waits for a seal, and which kinds of subject it has",
  permission: "read",
  input: z.strictObject({}),
  output: summaryView,
  async run({ db, orgId, actor }) {
    refuseAgentLimits(actor, "audit_log");
    return queryRow(db, summaryView)`
      SELECT (SELECT coalesce(max(sequence), 0) FROM audit_links WHERE org_id = ${orgId}::uuid) AS entries,
             (SELECT count(*)::int FROM unsealed_records WHERE org_id = ${orgId}::uuid) AS waiting,
             ARRAY(SELECT DISTINCT subject_kind FROM audit_entries WHERE org_id = ${orgId}::uuid ORDER BY 1) AS subject_kinds`;
  },
});
