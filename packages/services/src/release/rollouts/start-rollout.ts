import { decideGate } from "@crivo/core/gate/decide-gate";
import { startedRolloutSchema, startRolloutSchema } from "@crivo/core/rollouts/rollout";
import { phrase } from "@crivo/core/wording/phrase";
import { v7 as uuid } from "uuid";
import type { AgentVersion } from "#generated/client";
import { mustPlanWait } from "#governance/changes/plans";
import type { Transaction } from "#platform/database/connect";
import { invalidField, serviceError } from "#platform/errors";
import { authorizeAgent, signatureOf } from "#platform/use-cases/actor";
import { defineUseCase } from "#platform/use-cases/use-case";
import { findHolder } from "#records/agents/find-agents";
import type { Environment } from "#records/environments/read-environments";
import { readGateFacts } from "#release/facts/read-facts";
import { inGateTransaction, refuseAfter } from "#release/gate/ask-gate";
import { storeDecision } from "#release/gate/store-decision";
import { loadMetrics } from "#release/promotions/load-metrics";
import { recordChange } from "#release/promotions/record-change";
import { showRollout } from "./read-rollouts.ts";

export const startRollout = defineUseCase({
  summary: "Ask the gate, and on a pass start a rollout of the version in the same transaction",
  permission: "promote",
  input: startRolloutSchema,
  output: startedRolloutSchema,
  async run(ctx, { agent, version, to, sweep_id, salt, ...plan }) {
    authorizeAgent(ctx.actor, agent);
    const id = uuid();
    const question = { agent, version, to, sweep_id };

    const answer = await inGateTransaction(ctx, async (tx) => {
      const { facts, environment, version: candidate } = await readGateFacts(tx, ctx, question);
      const metrics = await loadMetrics(tx, ctx.orgId, plan, { agent, environment: to });
      for (const [index, { metric, unavailable }] of metrics.entries()) {
        if (unavailable)
          throw invalidField(`metrics[${index}]`, "issue.unavailable", {
            evaluator: metric.evaluator,
            why: unavailable,
          });
      }
      const stableId = candidate && (await findStableVersion(tx, candidate, environment));

      facts.rollout = { state: "starting", id: null };
      const decision = decideGate(facts);
      const decision_id = await storeDecision(tx, ctx, question, "rollout", { decision, facts, version: candidate });
      if (!decision.allowed || !candidate || !stableId) return { decision_id, ...decision };

      if (environment.settings.require_rollout) {
        const earlier = { candidate_version_id: candidate.id, environment_id: environment.id };
        const isFirstTry = (await tx.rollout.count({ where: earlier })) === 0;
        await mustPlanWait(tx, ctx, {
          kind: "rollout",
          id,
          agent,
          isFirstTry,
          baseline: (await tx.agentVersion.findUniqueOrThrow({ where: { id: stableId } })).name,
          candidate: version,
          summary: phrase("change.rollout", { first: isFirstTry, agent, version, to }),
          plan: { to, ...plan },
        });
      }
      await tx.rollout.create({
        data: {
          id,
          org_id: ctx.orgId,
          agent_id: candidate.agent_id,
          environment_id: environment.id,
          stable_version_id: stableId,
          candidate_version_id: candidate.id,
          plan,
          salt: salt ?? id,
          status: "running",
          step: 1,
          steps: { create: { number: 1 } },
          start_decision_id: decision_id,
          started_by: signatureOf(ctx.actor),
        },
      });
      await recordChange(tx, ctx, "started", id);
      return { decision_id, ...decision };
    }).catch((error: unknown) => ({ decision_id: null, ...refuseAfter(ctx, error) }));

    return { ...answer, agent, version, to, rollout: answer.allowed ? await showRollout(ctx, id) : null };
  },
});

/** Throws if this rollout can't start. The agent is locked. */
async function findStableVersion(tx: Transaction, candidate: AgentVersion, environment: Environment): Promise<string> {
  const { agent_id } = candidate;
  const { name: to } = environment;
  const holder = await findHolder(tx, agent_id, to);
  if (!holder) throw serviceError("no_stable_version", { to, needs_override: environment.settings.require_rollout });
  if (holder.agent_version_id === candidate.id) throw serviceError("already_deployed", { name: candidate.name, to });
  const running = await tx.rollout.findFirst({
    where: { agent_id, environment_id: environment.id, status: "running" },
  });
  if (running) throw serviceError("rollout_running", { id: running.id, to });
  return holder.agent_version_id;
}
