import { type Unit, unitSchema } from "@crivo/core/evaluators/unit";
import type { GateReason } from "@crivo/core/gate/answer";
import { covers, evidenceEnvironments } from "@crivo/core/gate/coverage";
import { countScores } from "@crivo/core/gate/decide-gate";
import { findJudgeReasons, type JudgeFacts } from "@crivo/core/gate/judges";
import type { NamedPolicy } from "@crivo/core/policies/find-breaches";
import { findMisfit } from "@crivo/core/policies/policy";
import type { Issue } from "@crivo/core/values/issues";
import { nameSchema } from "@crivo/core/values/text";
import { phrase, phraseOf, worded, wordingField } from "@crivo/core/wording/phrase";
import { z } from "zod";
import type { EvaluatorVersion } from "#generated/client";
import { scopesOf } from "#pipeline/policies/enforce-risks";
import { allOf, countRows, isAmong, queryRows, sql } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { readJudgeFacts } from "#quality/calibration/read-status";
import { visibleAgentIds } from "#records/agents/find-agents";
import { type Environment, evidenceSince, loadEnvironments } from "#records/environments/read-environments";
import { IS_TRAFFIC } from "#records/evaluations/traffic";
import { loadVersion, type VersionOfEvaluator, versionNumberSchema } from "#records/evaluators/load-version";
import { measuresOfVersion, samplingOf } from "#records/evaluators/stored-evaluator";
import { loadPolicies } from "#records/evaluators/stored-policies";
import { storedScores } from "#release/facts/read-evidence";
import { boundBy } from "./bound-by.ts";
import { countBreaches } from "./count-breaches.ts";

const MOST_VERSIONS = 50;

const shutGateSchema = z.object({
  agent: z.string(),
  /** Null for executions without a version, whose alert binds them all. */
  version: z.string().nullable(),
  /** The next environment on the version's way; null for a block, which shuts them all. */
  to: z.string().nullable(),
  code: z.enum(["blocking_alert", "insufficient_evidence", "judge_not_calibrated", "risk_exceeded", "risk_unproven"]),
  policy: z.string(),
  message: z.string(),
  ...wordingField,
});
type ShutGate = z.output<typeof shutGateSchema>;

/** An agent version. `reached` has the ids of the environments that it was ever moved to. */
const subjectRow = shutGateSchema
  .pick({ agent: true, version: true })
  .extend({ agent_id: z.string(), id: z.string().nullable(), reached: z.array(z.string()) });
type Subject = z.output<typeof subjectRow>;
type Change = VersionOfEvaluator & {
  policies: NamedPolicy[];
  environments: Environment[];
  since: Date;
  judges: { before: JudgeFacts[]; after: JudgeFacts[] };
};

export const getVersionImpact = defineUseCase({
  summary: "Name the gates that making this version current would shut",
  permission: "read",
  input: z.strictObject({ name: nameSchema, number: versionNumberSchema }),
  output: z.object({
    block_policies: z.array(z.string()),
    gates: z.array(shutGateSchema),
    /** False when only the agent versions with the newest scores were looked at. */
    is_complete: z.boolean(),
  }),
  async run(ctx, { name, number }) {
    const { evaluator, version } = await loadVersion(ctx.db, ctx.orgId, name, number);
    const policies = (await loadPolicies(ctx.db, [evaluator.id])).filter(({ rule }) => rule.action === "block");
    const block_policies = policies.map((policy) => policy.name);
    if (policies.length === 0 || version.id === evaluator.current_version_id)
      return { block_policies, gates: [], is_complete: true };

    const environments = await loadEnvironments(ctx.db, ctx.orgId);
    const since = new Date(Math.min(...environments.map(({ settings }) => +evidenceSince(settings, ctx.now()))));
    const judgeOf = async (one: EvaluatorVersion | null): Promise<JudgeFacts[]> =>
      one ? readJudgeFacts(ctx.db, ctx.orgId, [{ name, version: one.number }]) : [];
    const judges = { before: await judgeOf(evaluator.current_version), after: await judgeOf(version) };
    const change = { evaluator, version, policies, environments, since, judges };
    const subjects = await loadSubjects(ctx, change);
    const gates: ShutGate[] = [];
    for (const subject of subjects.slice(0, MOST_VERSIONS))
      gates.push(...(await findBlocks(ctx, change, subject)), ...(await findLosses(ctx, change, subject)));
    return { block_policies, gates, is_complete: subjects.length <= MOST_VERSIONS };
  },
});

async function loadSubjects(ctx: Context, { evaluator, version, since }: Change): Promise<Subject[]> {
  return queryRows(ctx.db, subjectRow)`
    SELECT scored.agent_id, agent.name AS agent, version.id, version.name AS version,
           ARRAY(SELECT environment_id::text FROM promotions WHERE agent_id = scored.agent_id AND agent_version_id = version.id) AS reached
    FROM (
      SELECT agent_id, agent_version_id, max(received_at) AS latest FROM evaluations
      WHERE evaluator_id = ${evaluator.id}::uuid AND evaluator_version_id IN (${version.id}::uuid, ${evaluator.current_version_id}::uuid)
        AND ${allOf(IS_TRAFFIC, sql`received_at >= ${since}::timestamptz`, isAmong(sql`agent_id`, await visibleAgentIds(ctx)))}
      GROUP BY 1, 2 ORDER BY latest DESC LIMIT ${MOST_VERSIONS + 1}
    ) scored
    JOIN agents agent ON agent.id = scored.agent_id
    LEFT JOIN agent_versions version ON version.id = scored.agent_version_id
    ORDER BY latest DESC`;
}

/** Approval tests the version's own scores against the block policies. */
async function findBlocks({ db, now }: Context, change: Change, subject: Subject): Promise<ShutGate[]> {
  const { agent, version } = subject;
  const gates: ShutGate[] = [];
  for (const { name: policy, rule } of change.policies) {
    if (rule.risk) {
      if ((rule.agent ?? agent) !== agent) continue;
      for (const scope of scopesOf(rule, change.environments, now())) {
        const bound = await boundBy(db, change.version, rule, { ...subject, ...scope });
        if (bound?.verdict !== "fail") continue;
        const message = phrase("impact.risk_exceeded", {
          policy,
          finding: bound.finding,
          number: change.version.number,
        });
        gates.push({ agent, version, to: null, code: "risk_exceeded", policy, ...worded({ message }) });
        break;
      }
      continue;
    }
    const breaches = await countBreaches(db, rule, { ...subject, version: change.version, since: change.since });
    if (breaches === 0) continue;
    const message = phrase("impact.blocks", { policy, scores: breaches, number: change.version.number });
    gates.push({ agent, version, to: null, code: "blocking_alert", policy, ...worded({ message }) });
  }
  return gates;
}

async function findLosses(ctx: Context, change: Change, subject: Subject): Promise<ShutGate[]> {
  const { evaluator, environments } = change;
  const { agent, version, id: agentVersionId } = subject;
  // Every version starts in the first environment.
  const furthest = environments.findLastIndex(({ id }) => subject.reached.includes(id));
  const next = environments[Math.max(0, furthest) + 1];
  if (!next || !agentVersionId || !evaluator.current_version) return [];
  const { name: to, settings } = next;
  const target = { agent, to, order: environments.map(({ name }) => name), evidenceFrom: settings.evidence_from };
  const covering = change.policies.filter(({ rule }) => covers(rule, samplingOf(evaluator.sampling_revision), target));

  const gates: ShutGate[] = [];
  const lost = findLostCalibration(change, next);
  if (lost && covering[0]) {
    const message = phraseOf(lost, "message");
    gates.push({ agent, version, to, code: "judge_not_calibrated", policy: covering[0].name, ...worded({ message }) });
  }
  for (const { name: policy, rule } of covering) {
    const misfitOf = (by: EvaluatorVersion): Issue | undefined => findMisfit(rule, measuresOfVersion(by));
    if (rule.risk) {
      const evidence = {
        ...subject,
        environments: evidenceEnvironments(rule, target),
        since: evidenceSince(settings, ctx.now()),
      };
      if ((await boundBy(ctx.db, evaluator.current_version, rule, evidence))?.verdict !== "pass") continue;
      const misfit = misfitOf(change.version);
      const bound = await boundBy(ctx.db, change.version, rule, evidence);
      if (misfit) {
        const message = phrase("impact.misfit", { policy, misfit: phraseOf(misfit, "message") });
        gates.push({ agent, version, to, code: "insufficient_evidence", policy, ...worded({ message }) });
      } else if (bound?.verdict === "inconclusive") {
        const message = phrase("impact.risk_unproven", {
          policy,
          finding: bound.finding,
          number: change.version.number,
        });
        gates.push({ agent, version, to, code: "risk_unproven", policy, ...worded({ message }) });
      }
      continue;
    }
    const unit = unitSchema.parse(evaluator.unit);
    const scoresBy = async (by: EvaluatorVersion): Promise<{ scores: number; needed: number }> => {
      const question = {
        orgId: ctx.orgId,
        agentId: subject.agent_id,
        agentVersionId,
        evaluatorId: evaluator.id,
        evaluatorVersionId: by.id,
        measure: rule.measure,
        environments: evidenceEnvironments(rule, target),
        since: evidenceSince(settings, ctx.now()),
        cutoff: null,
        windowLength: rule.over?.evaluations,
        settings,
      };
      const countBy = async (unit: Unit): Promise<number> =>
        misfitOf(by) ? 0 : countRows(ctx.db, storedScores({ ...question, unit }));
      const window = rule.over ? { ...rule.over, filled: await countBy("execution") } : null;
      return countScores({ scores: await countBy(unit), window, steps: unit === "step" }, settings);
    };
    const before = await scoresBy(evaluator.current_version);
    if (before.scores < before.needed) continue;
    const { scores, needed } = await scoresBy(change.version);
    if (scores >= needed) continue;
    const misfit = misfitOf(change.version);
    const message = misfit
      ? phrase("impact.misfit", { policy, misfit: phraseOf(misfit, "message") })
      : phrase("impact.few_scores", { policy, scores, needed });
    gates.push({ agent, version, to, code: "insufficient_evidence", policy, ...worded({ message }) });
  }
  return gates;
}

function findLostCalibration({ judges }: Change, { settings }: Environment): GateReason | undefined {
  const { require_calibrated_judges, calibration_standard } = settings;
  if (!require_calibrated_judges || findJudgeReasons(judges.before, calibration_standard).length > 0) return undefined;
  return findJudgeReasons(judges.after, calibration_standard)[0];
}
