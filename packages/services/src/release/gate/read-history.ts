import { RULES } from "@crivo/core/bundles/rules";
import { gateReasonSchema, verdictSchema, waiverSchema } from "@crivo/core/gate/answer";
import { decideGate } from "@crivo/core/gate/decide-gate";
import { blockingAlertSchema, gateFactsSchema } from "@crivo/core/gate/facts";
import { type Finding, findingSchema, findingsOf } from "@crivo/core/gate/findings";
import { riskReportSchema } from "@crivo/core/gate/risk";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import type { GateDecision } from "#generated/client";
import { notFound } from "#platform/errors";
import { mayReachAgent, signatureSchema } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { visibleAgents } from "#records/agents/find-agents";
import { overrideSchema, promotionKindSchema } from "#release/promotions/move-version";
import { signedDecisionOf } from "./store-decision.ts";

const findings = z
  .array(findingSchema)
  .nullable()
  .describe("What each covering policy's evidence established. Null without a decision, or one without facts.");

const findingsIn = (facts: unknown): Finding[] | null => (facts ? findingsOf(gateFactsSchema.parse(facts)) : null);

const decisionView = z.object({
  id: z.string(),
  agent: z.string(),
  version: z.string(),
  to: z.string(),
  purpose: z.string(),
  verdict: verdictSchema,
  reasons: z.array(gateReasonSchema),
  /** Set when the version was moved whatever the verdict, which stays the gate's own. */
  override: overrideSchema.nullable(),
  requested_by: signatureSchema,
  created_at: z.iso.datetime(),
});

const promotionView = z.object({
  id: z.string(),
  kind: promotionKindSchema,
  agent: z.string(),
  version: z.string(),
  to: z.string(),
  decision_id: z.string().nullable(),
  reason: z.string().nullable(),
  /** The blocks that were open on the version when it moved without a pass. */
  open_blocks: z.array(blockingAlertSchema),
  risks: findings,
  moved_by: signatureSchema,
  created_at: z.iso.datetime(),
});

function toDecisionView(decision: Omit<GateDecision, "facts" | "envelope">): z.output<typeof decisionView> {
  return decisionView.parse({ ...decision, to: decision.environment, created_at: decision.created_at.toISOString() });
}

const filters = { ...pageFields, agent: nameSchema.optional(), version: nameSchema.optional() };

export const listGateDecisions = defineUseCase({
  summary: "List the gate's decisions",
  permission: "read",
  input: z.strictObject({ ...filters, verdict: verdictSchema.optional() }),
  output: pageOf(decisionView.extend({ risks: findings })),
  async run({ db, orgId, actor }, input) {
    const agent = { equals: input.agent, in: actor.agents?.slice() };
    const where = { org_id: orgId, agent, version: input.version, verdict: input.verdict };
    const decisions = await db.gateDecision.findMany({
      where,
      omit: { envelope: true },
      orderBy: { id: "desc" },
      ...rangeOf(input),
    });
    const views = decisions.map((decision) => ({ ...toDecisionView(decision), risks: findingsIn(decision.facts) }));
    return toPage(input, views, await db.gateDecision.count({ where }));
  },
});

export async function loadDecision({ db, orgId, actor }: Context, id: string): Promise<GateDecision> {
  const decision = await db.gateDecision.findUnique({ where: { id, org_id: orgId } });
  if (!decision || !mayReachAgent(actor, decision.agent)) throw notFound("decision", id);
  return decision;
}

export const getGateDecision = defineUseCase({
  summary: "Get a decision with the facts that it rested on, and the verdict that they give when replayed",
  permission: "read",
  input: z.strictObject({ id: z.guid() }),
  output: decisionView.extend({
    facts: gateFactsSchema.nullable(),
    waivers: z.array(waiverSchema),
    risks: z.array(riskReportSchema),
    rules_version: z.int(),
    replayed_verdict: verdictSchema,
    has_bundle: z.boolean().describe("True if the decision moved the version."),
  }),
  async run(ctx, { id }) {
    const decision = await loadDecision(ctx, id);
    const { rules_version, evidence } = signedDecisionOf(decision);
    const replayed = RULES.get(rules_version)?.decide(decision.facts);
    const facts = gateFactsSchema.nullable().parse(decision.facts);
    const { waivers = [], risks = [] } = facts ? decideGate(facts) : {};
    return {
      ...toDecisionView(decision),
      facts,
      waivers,
      risks,
      rules_version,
      replayed_verdict: replayed?.ok ? replayed.value.verdict : ("error" as const),
      has_bundle: evidence !== null,
    };
  },
});

export const listPromotions = defineUseCase({
  summary: "List the moves of versions into environments",
  permission: "read",
  input: z.strictObject(filters),
  output: pageOf(promotionView),
  async run(ctx, input) {
    const where = { agent: visibleAgents(ctx, input.agent), agent_version: { name: input.version } };
    const include = { agent: true, agent_version: true, environment: true, decision: { select: { facts: true } } };
    const moves = await ctx.db.promotion.findMany({ where, include, orderBy: { id: "desc" }, ...rangeOf(input) });
    const views = moves.map((move) =>
      promotionView.parse({
        ...move,
        id: String(move.id),
        agent: move.agent.name,
        version: move.agent_version.name,
        to: move.environment.name,
        risks: findingsIn(move.decision?.facts),
        created_at: move.created_at.toISOString(),
      }),
    );
    return toPage(input, views, await ctx.db.promotion.count({ where }));
  },
});
