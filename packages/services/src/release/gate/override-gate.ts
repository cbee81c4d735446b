import { gateReasonSchema, verdictSchema } from "@crivo/core/gate/answer";
import { decideGate, type GateDecision } from "@crivo/core/gate/decide-gate";
import { reasonSchema } from "@crivo/core/values/text";
import { phrase } from "@crivo/core/wording/phrase";
import { z } from "zod";
import { type Edit, editGovernance } from "#governance/changes/edit-governance";
import { reviewProposal } from "#governance/changes/review-proposal";
import { notFound, serviceError } from "#platform/errors";
import { authorizeAgent, type Signature, signatureOf } from "#platform/use-cases/actor";
import { defineUseCase } from "#platform/use-cases/use-case";
import { findHolder } from "#records/agents/find-agents";
import { describeHarms } from "#records/alerts/stored-harm";
import { gateQuestionSchema, readGateFacts } from "#release/facts/read-facts";
import { moveVersion } from "#release/promotions/move-version";
import { decideOnEvidence } from "./decide-on-evidence.ts";
import { storeDecision } from "./store-decision.ts";

const input = gateQuestionSchema.omit({ sweep_id: true }).extend({
  reason: reasonSchema,
  despite: z
    .array(z.guid())
    .max(1000)
    .optional()
    .describe("The id of each harm that stands against the version. They go on standing."),
});

/** It has no `allowed` and no `verdict`, so that no script can take it for the gate's pass. */
const output = z.object({
  status: z.enum(["overridden", "pending", "unchanged"]),
  agent: z.string(),
  version: z.string(),
  to: z.string(),
  /** What the gate itself says. */
  gate: z.object({ verdict: verdictSchema, reasons: z.array(gateReasonSchema) }),
  /** Set when it is `overridden`. */
  decision_id: z.string().nullable(),
  /** Set when it is `pending`. */
  request_id: z.string().nullable(),
});
type Outcome = Omit<z.output<typeof output>, "request_id">;

const wordOf = ({ verdict, reasons }: GateDecision): Outcome["gate"] => ({ verdict, reasons });

export async function overrideGate(
  edit: Edit,
  { agent, version: name, to, reason, despite = [] }: z.output<typeof input>,
  approved_by: Signature,
): Promise<Outcome> {
  const { ctx, tx } = edit;
  const question = { agent, version: name, to };
  const reading = await readGateFacts(tx, ctx, question);
  const { facts, version, environment } = reading;
  if (!version)
    throw facts.unknown === "agent"
      ? notFound("agent", agent)
      : serviceError("not_found.agent_version", { agent, name });
  const gate = wordOf(decideGate(facts));
  const unmoved = { ...question, gate, decision_id: null };

  const holder = await findHolder(tx, version.agent_id, to);
  if (holder?.version === name) return { ...unmoved, status: "unchanged" };
  // By id, so that a retried override can't undo the rollback that came after it.
  const harms = facts.harms.map(({ id }) => id);
  if (harms.some((id) => !despite.includes(id)))
    throw serviceError("prior_harm.override", { harms: describeHarms(facts.harms) });
  const openBlocks = facts.blocking_alerts;
  const review = await reviewProposal(edit, {
    kind: "override",
    name: agent,
    change: "created",
    summary: phrase("change.override", { version: name, agent, to }),
    before: { to, version: holder?.version ?? null },
    after: { to, version: name, reason, gate, open_blocks: openBlocks, despite: harms },
    identity: [name, [...openBlocks.map(({ id }) => id), ...harms]],
  });
  if (review === "waits") return { ...unmoved, status: "pending" };

  const override = { reason, approved_by, self_approved: review === "self_approved" };
  const decided = await decideOnEvidence(tx, ctx.orgId, reading);
  const decisionId = await storeDecision(tx, ctx, question, "override", { ...decided, override });
  await moveVersion(tx, ctx, { kind: "override", agent, version, environment, decisionId, reason, openBlocks });
  return { ...unmoved, status: "overridden", gate: wordOf(decided.decision), decision_id: decisionId };
}

export const overrideVersion = defineUseCase({
  summary: "Move a version whatever the gate says, on the record; it also adopts one that is already deployed",
  permission: "override",
  input,
  output,
  async run(ctx, request) {
    authorizeAgent(ctx.actor, request.agent);
    let outcome: Outcome | undefined;
    const { pending } = await editGovernance(ctx, async (edit) => {
      outcome = await overrideGate(edit, request, signatureOf(ctx.actor));
    });
    return output.parse({ ...outcome, request_id: pending[0]?.request_id ?? null });
  },
});
