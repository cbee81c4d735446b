import type { BundledExperiment } from "@crivo/core/bundles/experiments";
import type { GateFacts } from "@crivo/core/gate/facts";
import type { JudgeFacts } from "@crivo/core/gate/judges";
import { findDecidingExperiment } from "@crivo/core/gate/release";
import type { RolloutFacts } from "@crivo/core/gate/rollout";
import { rolloutSummarySchema } from "@crivo/core/rollouts/rollout";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import type { AgentVersion } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { lockAgents, shareGovernance } from "#platform/database/locks";
import { invalidField } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { readJudgeFacts } from "#quality/calibration/read-status";
import { findHolder } from "#records/agents/find-agents";
import { readBlockingAlerts } from "#records/alerts/blocking-alerts";
import { readStandingHarms } from "#records/alerts/stored-harm";
import {
  type Environment,
  evidenceSince,
  loadEnvironments,
  pickEnvironment,
} from "#records/environments/read-environments";
import { readWaitingLabels } from "#records/labels/read-waiting";
import { gradingJudgesOf, loadExperiments } from "#records/releases/stored-experiment";
import { CUTOFF_LIFETIME_MS } from "#records/sampling/schedule";
import { readReleaseFacts } from "#release/experiments/read-release-facts";
import { type PolicyReading, readPolicies } from "./read-policies.ts";

export const gateQuestionSchema = z.strictObject({
  agent: nameSchema,
  version: nameSchema,
  to: nameSchema,
  sweep_id: z
    .guid()
    .nullish()
    .describe("A sweep that began in the last 30 minutes. Executions received after its start don't hold the gate."),
});
export type GateQuestion = z.output<typeof gateQuestionSchema>;

export type GateReading = {
  facts: GateFacts;
  environment: Environment;
  version: AgentVersion | null;
  /** The runs under the finished experiments of `facts.release`. */
  experiments: BundledExperiment[];
  policies: PolicyReading[];
};

/** Until the transaction ends, the configuration can't change and no alert can open on the agent. */
export async function readGateFacts(
  tx: Transaction,
  ctx: Pick<Context, "orgId" | "now">,
  question: GateQuestion,
  openBy?: Date | null,
): Promise<GateReading> {
  const { orgId } = ctx;
  const now = ctx.now();
  await shareGovernance(tx, orgId);
  const environments = await loadEnvironments(tx, orgId);
  const environment = pickEnvironment(environments, question.to);
  const { settings } = environment;
  const cutoff = await readCutoff(tx, orgId, question, now);

  const agent = await tx.agent.findUnique({ where: { org_id_name: { org_id: orgId, name: question.agent } } });
  const version =
    agent &&
    (await tx.agentVersion.findUnique({ where: { agent_id_name: { agent_id: agent.id, name: question.version } } }));
  const facts: GateFacts = {
    format: 1,
    agent: question.agent,
    version: question.version,
    to: question.to,
    settings,
    checked_at: now.toISOString(),
    cutoff: cutoff?.toISOString() ?? null,
    unknown: version ? null : agent ? "version" : "agent",
    skipped_environment: null,
    blocking_alerts: [],
    harms: [],
    policies: [],
    release: null,
    rollout: null,
    judges: [],
  };
  if (!version) return { facts, environment, version, experiments: [], policies: [] };

  await lockAgents(tx, [version.agent_id]);
  const target = {
    agent: question.agent,
    to: question.to,
    order: environments.map(({ name }) => name),
    evidenceFrom: settings.evidence_from,
  };
  const subject = {
    orgId,
    agentId: version.agent_id,
    agentVersionId: version.id,
    since: evidenceSince(settings, now),
    cutoff,
    openBy,
    settings,
  };
  facts.skipped_environment = await readSkippedEnvironment(tx, version, environments, environment);
  const policies = await readPolicies(tx, target, subject, now);
  facts.policies = policies.map((policy) => policy.facts);
  const gated = settings.require_release_gate ? await readReleaseFacts(tx, version, environment.id) : null;
  facts.release = gated?.release ?? null;
  if (settings.require_rollout) facts.rollout = await readRolloutFacts(tx, version, environment);
  if (settings.require_calibrated_judges) facts.judges = await readJudges(tx, orgId, facts);
  const waiting = await readWaitingLabels(tx, subject, facts);
  if (waiting) facts.waiting_labels = waiting;
  facts.harms = await readStandingHarms(tx, version.id);
  facts.blocking_alerts = await readBlockingAlerts(tx, version);
  return { facts, environment, version, experiments: gated?.finished ?? [], policies };
}

/** A sweep that began too long ago sets no cutoff, which only makes the gate stricter. */
async function readCutoff(
  tx: Transaction,
  orgId: string,
  { sweep_id, agent }: GateQuestion,
  now: Date,
): Promise<Date | null> {
  if (!sweep_id) return null;
  const sweep = await tx.sweep.findFirst({
    where: { id: sweep_id, org_id: orgId, OR: [{ agent_id: null }, { agent: { name: agent } }] },
  });
  if (!sweep) throw invalidField("sweep_id", "issue.other_sweep", { agent });
  return now.getTime() - sweep.started_at.getTime() <= CUTOFF_LIFETIME_MS ? sweep.started_at : null;
}

async function readSkippedEnvironment(
  tx: Transaction,
  version: AgentVersion,
  order: Environment[],
  target: Environment,
): Promise<string | null> {
  const previous = order[order.indexOf(target) - 1];
  // Every version starts in the first environment.
  if (!previous || previous === order[0]) return null;
  const moves = await tx.promotion.count({
    where: { agent_id: version.agent_id, agent_version_id: version.id, environment_id: previous.id },
  });
  return moves > 0 ? null : previous.name;
}

/** Those of the covering policies, and those that graded the experiment which decides a required release gate. */
async function readJudges(tx: Transaction, orgId: string, { policies, release }: GateFacts): Promise<JudgeFacts[]> {
  const deciding = release && findDecidingExperiment(release);
  const experiments = deciding ? await loadExperiments(tx, { where: { id: deciding.id } }) : [];
  return readJudgeFacts(tx, orgId, [
    ...policies.flatMap(({ evaluator: name, evaluator_version: version }) =>
      version === null ? [] : { name, version },
    ),
    ...experiments.flatMap(gradingJudgesOf),
  ]);
}

async function readRolloutFacts(
  tx: Transaction,
  { id, agent_id }: AgentVersion,
  environment: Environment,
): Promise<RolloutFacts> {
  const holder = await findHolder(tx, agent_id, environment.name);
  if (!holder) return { state: "no_stable", id: null };
  if (holder.agent_version_id === id) return { state: "deployed", id: null };

  const latest = await tx.rollout.findFirst({
    where: { agent_id, environment_id: environment.id, candidate_version_id: id },
    orderBy: { id: "desc" },
  });
  // A completed rollout is ignored: it has already been used for its promotion.
  if (!latest || latest.status === "completed") return { state: "missing", id: null };
  const stop = rolloutSummarySchema.shape.stop.parse(latest.stop);
  return { state: stop ? (stop.alert_id ? "harmful" : "stopped") : "running", id: latest.id };
}
