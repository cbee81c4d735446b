import {
  type DecisionPredicate,
  decisionPredicateSchema,
  makeDecisionStatement,
} from "@crivo/core/bundles/decision-statement";
import { RULES_VERSION } from "@crivo/core/bundles/rules";
import { envelopeSchema, readStatement } from "@crivo/core/evidence/envelope";
import { decideGate, type GateDecision } from "@crivo/core/gate/decide-gate";
import type { GateFacts } from "@crivo/core/gate/facts";
import { v7 as uuid } from "uuid";
import type { z } from "zod";
import type { AgentVersion } from "#generated/client";
import { type Transaction, toJsonColumn } from "#platform/database/connect";
import { signStatement } from "#platform/signing/sign-statement";
import { signatureOf } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { publishEvent } from "#platform/webhooks/publish-event";
import type { PackedEvidence } from "#records/releases/pack-evidence";
import type { GateQuestion } from "#release/facts/read-facts";
import type { overrideSchema } from "#release/promotions/move-version";

export type Decided = {
  decision: GateDecision;
  facts: GateFacts | null;
  version: AgentVersion | null;
  override?: z.output<typeof overrideSchema>;
  evidence?: PackedEvidence;
};

/** Signs a decision and stores it, with its evidence if it is to move the version. */
export async function storeDecision(
  db: Transaction,
  ctx: Context,
  { agent, version, to }: GateQuestion,
  purpose: DecisionPredicate["purpose"],
  decided: Decided,
): Promise<string> {
  const { override } = decided;
  const facts = decided.facts && withoutCauses(decided.facts);
  const { allowed, verdict, reasons, waivers, risks } = facts ? decideGate(facts) : decided.decision;
  const evidence = allowed || override ? decided.evidence : undefined;
  const [id, now, requested_by] = [uuid(), ctx.now(), signatureOf(ctx.actor)];
  const asked = { decision_id: id, agent, version, to, purpose, requested_by };

  const statement = makeDecisionStatement(
    {
      ...asked,
      organization_id: ctx.orgId,
      gate: { verdict, reasons },
      override: override ?? null,
      decided_at: now.toISOString(),
      rules_version: RULES_VERSION,
      facts,
      evidence: evidence?.commitment ?? null,
    },
    decided.version?.manifest ?? null,
  );
  const envelope = await signStatement(db, ctx, statement);
  const row = { id, org_id: ctx.orgId, agent, version, environment: to, purpose, requested_by, created_at: now };
  await db.gateDecision.createMany({
    data: { ...row, verdict, reasons, override, facts: toJsonColumn(facts), envelope },
  });
  if (evidence) await db.decisionEvidence.createMany({ data: { decision_id: id, content: evidence.content } });

  // An override and a rollout's start have events of their own, so that no listener takes them for permission to deploy.
  if (!override && !(purpose === "rollout" && allowed))
    await publishEvent(db, ctx.orgId, {
      type: allowed ? "gate.passed" : "gate.refused",
      data: { ...asked, verdict, reasons, waivers, risks },
    });
  return id;
}

/** A judge's error can quote an execution, and erasure never reaches a decision. The caller's answer still has it. */
function withoutCauses(facts: GateFacts): GateFacts {
  return { ...facts, policies: facts.policies.map((policy) => ({ ...policy, unjudged_cause: null })) };
}

export function signedDecisionOf({ envelope }: { envelope: unknown }): DecisionPredicate {
  return decisionPredicateSchema.parse(readStatement(envelopeSchema.parse(envelope))?.predicate);
}
