import { type Forecast, forecastPolicy } from "@crivo/core/forecast/forecast-policy";
import { evidenceFor, measureVolume } from "@crivo/core/forecast/traffic";
import { countVerdicts } from "@crivo/core/risk/count-labels";
import type { LabelledVerdicts } from "@crivo/core/risk/facts";
import { type Phrase, phrase, worded } from "@crivo/core/wording/phrase";
import { NIL } from "uuid";
import { z } from "zod";
import type { Agent } from "#generated/client";
import { trafficReader, warnOfPolicy } from "#governance/settings/policy-warnings";
import { queryRows } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { visibleAgents } from "#records/agents/find-agents";
import { readRiskLabels } from "#records/risk/read-labels";
import type { Trial } from "./replay-policy.ts";

/** The editor asks at every change. Saving checks every agent. */
const AGENTS_READ = 8;

/** What a policy would do to versions to come, and why it might never be decided. */
export async function lookAhead(ctx: Context, trial: Trial): Promise<{ forecast: Forecast; warnings: Phrase[] }> {
  const { rule, sampling, isJudge, environments } = trial;
  const [agents, read] = [await findActiveAgents(ctx, trial), trafficReader(ctx)];
  const subjects = [];
  for (const agent of agents.length > 0 ? agents : [null]) {
    // The last gate is the one that lets a version meet its users.
    for (const evidence of evidenceFor(rule, sampling, agent?.name ?? rule.agent ?? "", environments).slice(-1)) {
      const traffic = agent && (await read(agent, evidence.days, rule.evaluator));
      const volume = traffic && sampling && measureVolume(traffic, sampling, evidence, rule.risk !== undefined);
      subjects.push({ agent, evidence, volume, unit: traffic?.unit });
    }
  }
  const { agent, ...busiest } = subjects.reduce((most, one) =>
    (one.volume?.per_day.executions ?? 0) > (most.volume?.per_day.executions ?? 0) ? one : most,
  );
  const labels = !isJudge ? null : agent ? await readJudgeLabels(ctx, trial, agent) : [];
  const forecast = forecastPolicy({ ...busiest, rule, agent: agent?.name ?? null, labels });
  const unknowable = { cases: [], ...worded({ message: phrase("forecast.volunteered"), grounds: [] }) };
  return {
    forecast: trial.isVolunteered ? { ...forecast, ...unknowable } : forecast,
    warnings: await warnOfPolicy({ name: null, rule, sampling, isJudge }, environments, agents, read),
  };
}

/** Of the agents that the policy tests, those that sent executions last. */
async function findActiveAgents(ctx: Context, { rule, sampling }: Trial): Promise<Agent[]> {
  const where = { AND: [visibleAgents(ctx, rule.agent), { name: { in: sampling?.only } }] };
  const agents = await ctx.db.agent.findMany({ where });
  const latest = await queryRows(ctx.db, z.object({ id: z.string() }))`
    SELECT id FROM unnest(${agents.map(({ id }) => id)}::uuid[]) agent (id)
    ORDER BY (SELECT max(received_at) FROM ingest_batches WHERE agent_id = agent.id) DESC NULLS LAST, id
    LIMIT ${AGENTS_READ}`;
  return latest.flatMap(({ id }) => agents.find((agent) => agent.id === id) ?? []);
}

/** As a version that has yet to run would find them: all carried over from the others. */
async function readJudgeLabels({ db }: Context, { subject }: Trial, agent: Agent): Promise<LabelledVerdicts[]> {
  return countVerdicts((await readRiskLabels(db, { ...subject, agentId: agent.id, agentVersionId: NIL })).measuring);
}
