import { can } from "@crivo/core/evaluators/kinds";
import { unitSchema } from "@crivo/core/evaluators/unit";
import { feedbackDueMs, isVolunteered } from "@crivo/core/feedback/feedback";
import { covers, evidenceEnvironments, type Target } from "@crivo/core/gate/coverage";
import { countScores } from "@crivo/core/gate/decide-gate";
import type { PolicyFacts } from "@crivo/core/gate/facts";
import { dueCutoff } from "@crivo/core/gate/feedback";
import { isPending } from "@crivo/core/gate/gaps";
import { isRiskPolicy } from "@crivo/core/gate/risk";
import { conditionPhrase, type PolicyRule, policyRuleSchema } from "@crivo/core/policies/policy";
import { withoutQuotes } from "@crivo/core/privacy/without-quotes";
import { decideRisk, type RiskDecision } from "@crivo/core/risk/decide-risk";
import { issuePhrase } from "@crivo/core/values/issues";
import { worded } from "@crivo/core/wording/phrase";
import type { Prisma } from "#generated/client";
import { readCurrentWindow } from "#pipeline/policies/read-windows";
import type { Transaction } from "#platform/database/connect";
import { allOf, type Sql, sql } from "#platform/database/sql";
import { isEvidence } from "#records/environments/read-environments";
import { lineageOf, loadApprovedVersions } from "#records/evaluators/approved-versions";
import {
  definitionOf,
  findMisfitOn,
  isJudge,
  measuresOfVersion,
  samplingOf,
  stateOf,
} from "#records/evaluators/stored-evaluator";
import { emptyRisk, type RiskReading, readRisk } from "#records/risk/read-risk";
import type { RiskSubject } from "#records/risk/read-sample";
import { readScorerFacts } from "#records/scorers/scorer-queue";
import { countSearched } from "#records/subjects/step-counts";
import { countCrossedConversations } from "./awaited-conversations.ts";
import { type EvidenceQuestion, NO_EVIDENCE, readEvidence } from "./read-evidence.ts";
import { countYounger, readVolunteered } from "./read-feedback.ts";

type Subject = Omit<
  EvidenceQuestion,
  "evaluatorId" | "evaluatorVersionId" | "unit" | "lineage" | "measure" | "environments"
>;

/** `question` and `risk` are null for a policy whose evaluator can give it no evidence. */
export type PolicyReading = {
  facts: PolicyFacts;
  question: EvidenceQuestion | null;
  risk: (RiskReading & { subject: RiskSubject }) | null;
};

const WITH_CURRENT = { include: { current_version: true, sampling_revision: true } } as const;

type CoveringPolicy = {
  name: string;
  revision: number;
  rule: PolicyRule;
  evaluator: Prisma.EvaluatorGetPayload<typeof WITH_CURRENT>;
};

/** The block policies that cover a promotion, each with its evidence. */
export async function readPolicies(
  tx: Transaction,
  target: Target,
  subject: Subject,
  now: Date,
): Promise<PolicyReading[]> {
  const policies = await tx.policy.findMany({
    where: { org_id: subject.orgId, retired_at: null },
    include: { evaluator: WITH_CURRENT },
    orderBy: { name: "asc" },
  });
  const readings: PolicyReading[] = [];
  for (const { name, revision, evaluator, ...policy } of policies) {
    const rule = policyRuleSchema.parse(policy.rule);
    if (!covers(rule, samplingOf(evaluator.sampling_revision), target)) continue;
    readings.push(await readDuePolicy(tx, { name, revision, rule, evaluator }, target, subject, now));
  }
  return readings;
}

/**
 * Under live traffic some feedback is never due yet. So with a cutoff, the runs that were due by then decide alone, if
 * they can. The younger ones are no evidence then, since those that are answered early are no fair sample.
 */
async function readDuePolicy(
  tx: Transaction,
  policy: CoveringPolicy,
  target: Target,
  subject: Subject,
  now: Date,
): Promise<PolicyReading> {
  const all = await readPolicy(tx, policy, target, subject, now);
  const { cutoff, settings } = subject;
  const current = policy.evaluator.current_version;
  const dueMs = current && feedbackDueMs(definitionOf(current));
  if (!cutoff || !dueMs || !all.question || !isPending(all.facts) || boundsOf(all.facts) === "fail") return all;

  const after = dueCutoff(cutoff, dueMs);
  const due = await readPolicy(tx, policy, target, { ...subject, cutoff: after, sweepCutoff: cutoff }, now);
  const { scores, needed } = countScores(due.facts, settings);
  const isEnough = isRiskPolicy(due.facts) ? boundsOf(due.facts) !== "inconclusive" : scores >= needed;
  if (!isEnough || !due.facts.feedback) return all;
  const left_out = { after: after.toISOString(), runs: await countYounger(tx, all.question, after) };
  return { ...due, facts: { ...due.facts, feedback: { ...due.facts.feedback, left_out } } };
}

function boundsOf(facts: PolicyFacts): RiskDecision["verdict"] | undefined {
  return facts.risk && isRiskPolicy(facts) ? decideRisk(facts.risk).verdict : undefined;
}

async function readPolicy(
  tx: Transaction,
  { name, revision, rule, evaluator }: CoveringPolicy,
  target: Target,
  subject: Subject,
  now: Date,
): Promise<PolicyReading> {
  const current = evaluator.current_version;
  const state = stateOf(evaluator);
  const misfit = current && findMisfitOn(current, rule);
  const definition = current ? definitionOf(current) : undefined;
  const volunteered = isVolunteered(definition);
  const environments = evidenceEnvironments(rule, target);
  const asked =
    current && state === "active" && !misfit
      ? {
          ...subject,
          evaluatorId: evaluator.id,
          evaluatorVersionId: current.id,
          unit: unitSchema.parse(evaluator.unit),
          lineage: lineageOf(await loadApprovedVersions(tx, evaluator.id), rule.measure),
          measure: rule.measure,
          environments,
          windowLength: rule.over?.evaluations,
          isBounded: rule.risk !== undefined,
          ...(can(definition, "takeFeedback") && { feedbackDueBy: now }),
        }
      : null;
  const question = volunteered ? null : asked;
  const evidence = question
    ? await readEvidence(tx, question)
    : { ...NO_EVIDENCE, ...(asked && (await readVolunteered(tx, asked))) };
  const measure = current && measuresOfVersion(current).find(({ name }) => name === rule.measure);
  const window =
    rule.over && measure && !misfit
      ? await readCurrentWindow(
          tx,
          { ...subject, evaluatorVersionId: current.id, rule, over: rule.over, measure, isVolunteered: volunteered },
          subject.cutoff,
        )
      : null;
  const earlierVersionIds = question?.lineage.all.slice(1) ?? [];
  const bounded = question && measure && { ...question, earlierVersionIds, rule, measure };
  const byJudge = current !== null && isJudge(current);
  const risk = bounded ? { ...(await readRisk(tx, bounded, byJudge)), subject: bounded } : null;
  const condition = conditionPhrase(rule);
  const scorer = current && (await readScorerFacts(tx, current));
  const facts = {
    name,
    revision,
    measure: rule.measure,
    evaluator: evaluator.name,
    evaluator_version: current?.number ?? null,
    evaluator_state: state,
    ...(misfit ? worded({ condition, misfit: issuePhrase(misfit) }) : { ...worded({ condition }), misfit: null }),
    evidence_from: environments,
    window,
    ...(!volunteered && { risk: risk?.facts ?? emptyRisk(rule, byJudge) }),
    ...(scorer && { scorer }),
    ...(question?.unit === "step" && { steps: await countSearched(tx, question, isOfVersion(question)) }),
    ...(question?.unit === "conversation" && { crossed_conversations: await countCrossedConversations(tx, question) }),
    ...evidence,
    unjudged_cause: evidence.unjudged_cause ?? (rule.risk && risk ? await readLatestError(tx, risk) : null),
  };
  return { facts, question, risk };
}

function isOfVersion(question: EvidenceQuestion): Sql {
  const { agentVersionId, cutoff } = question;
  return allOf(
    sql`agent_version_id = ${agentVersionId}::uuid`,
    isEvidence(question),
    cutoff && sql`received_at <= ${cutoff}::timestamptz`,
  );
}

/** Bounds only count the runs that lack a score. If a wrong key is why, that must be said, or people would label them all. */
async function readLatestError(tx: Transaction, { sample }: RiskReading): Promise<string | null> {
  const unjudged = sample.whole.filter(
    ({ isFlagged, isBad, isErased }) => isFlagged === null && isBad === null && !isErased,
  );
  if (unjudged.length === 0) return null;
  const latest = await tx.evaluation.findFirst({
    where: { id: { in: unjudged.slice(0, 100).map(({ evaluationId }) => evaluationId) }, status: "error" },
    select: { error_code: true, error_message: true },
    orderBy: { id: "desc" },
  });
  return latest && withoutQuotes({ code: latest.error_code ?? "", message: latest.error_message ?? "" });
}
