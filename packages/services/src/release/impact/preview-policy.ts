import type { Measure } from "@crivo/core/evaluators/measure";
import { findMisfit, type PolicyRule, policyRuleSchema } from "@crivo/core/policies/policy";
import { currentShare, findWindowBreaches, isScored } from "@crivo/core/policies/window";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import type { EvaluatorVersion } from "#generated/client";
import { entryColumns, entryRow, findResolved, NEWEST_FIRST, toEntry } from "#pipeline/policies/read-windows";
import { allOf, isAmong, queryRows, sql } from "#platform/database/sql";
import { invalidField, invalidFields } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { visibleAgentIds } from "#records/agents/find-agents";
import {
  type Environment,
  evidenceSince,
  isEvidence,
  isEvidenceSomewhere,
  loadEnvironments,
} from "#records/environments/read-environments";
import { IS_TRAFFIC } from "#records/evaluations/traffic";
import { liveVersionsOf, measuresOfVersion, withLiveVersions } from "#records/evaluators/stored-evaluator";

/** The editor asks at every change, so the work is bounded. */
const NEWEST_TESTED = 20_000;

const versionPreview = z.object({
  agent: z.string(),
  /** Null for executions that could not be attributed; their alert would bind every version. */
  version: z.string().nullable(),
  scores: z.int(),
  /** The scores that meet the condition. */
  breaches: z.int(),
  /** Those that the policy would have fired on, less any whose alert was resolved. */
  fired: z.int(),
  /** For a windowed policy: the scores that its current window lacks, and once it lacks none, its share. */
  window: z.object({ missing: z.int(), breach_share: z.number().nullable() }).nullable(),
  /** The environments that the version has not reached, if the policy would keep it out of them. */
  blocked_from: z.array(z.string()),
});
type VersionPreview = z.output<typeof versionPreview>;

const previewRow = entryRow.extend({
  agent_id: z.string(),
  agent_version_id: z.string().nullable(),
  is_evidence: z.boolean(),
});
type Row = z.output<typeof previewRow>;

export const previewPolicy = defineUseCase({
  summary: "Show what a policy would have fired on, and the promotions that it would block; nothing is stored",
  permission: "read",
  input: policyRuleSchema.extend({ name: nameSchema.optional().describe("Ignored, as is enabled.") }),
  output: z.object({
    evaluator_version: z.int(),
    /** The oldest that any environment takes as evidence. */
    since: z.iso.datetime(),
    tested: z.int(),
    /** Whether older evaluations since then were left out. */
    truncated: z.boolean(),
    /** Those that it would have fired on most come first. */
    versions: z.array(versionPreview),
  }),
  async run(ctx, { name: _name, ...rule }) {
    const { version, measure } = await findTestable(ctx, rule);
    const environments = await loadEnvironments(ctx.db, ctx.orgId);
    const now = ctx.now();
    const since = new Date(Math.min(+now, ...environments.map(({ settings }) => +evidenceSince(settings, now))));
    const found = await queryRows(ctx.db, previewRow)`
      SELECT ${entryColumns(rule)}, e.agent_id, e.agent_version_id,
             coalesce(${isEvidenceSomewhere(environments, now)}, false) AS is_evidence
      FROM evaluations e
      WHERE e.evaluator_id = ${version.evaluator_id}::uuid AND e.evaluator_version_id = ${version.id}::uuid AND ${allOf(
        IS_TRAFFIC,
        isEvidence({ since, environments: rule.environments }),
        isAmong(sql`e.agent_id`, await visibleAgentIds(ctx, rule.agent)),
      )}
      ORDER BY ${NEWEST_FIRST} LIMIT ${NEWEST_TESTED + 1}`;
    const rows = found.slice(0, NEWEST_TESTED).reverse();
    return {
      evaluator_version: version.number,
      since: since.toISOString(),
      tested: rows.length,
      truncated: found.length > rows.length,
      versions: await previewVersions(ctx, rule, measure, rows, environments),
    };
  },
});

/** The current version if the rule fits it, or else the draft that it was written for. */
async function findTestable(ctx: Context, rule: PolicyRule): Promise<{ version: EvaluatorVersion; measure: Measure }> {
  const evaluator = await ctx.db.evaluator.findFirst({
    where: { org_id: ctx.orgId, name: rule.evaluator, retired_at: null },
    include: withLiveVersions,
  });
  if (!evaluator) throw invalidField("evaluator", "issue.no_evaluator", { name: rule.evaluator });
  const misfits = [];
  for (const version of liveVersionsOf(evaluator)) {
    const measures = measuresOfVersion(version);
    const [misfit, measure] = [findMisfit(rule, measures), measures.find(({ name }) => name === rule.measure)];
    if (misfit) misfits.push(misfit);
    else if (measure) return { version, measure };
  }
  throw invalidFields(misfits.slice(-1));
}

async function previewVersions(
  { db }: Context,
  rule: PolicyRule,
  measure: Measure,
  rows: Row[],
  environments: Environment[],
): Promise<VersionPreview[]> {
  const { over } = rule;
  const entries = rows.map((row) => ({ ...row, ...toEntry(row, rule, measure) }));
  const isBreach = ({ state }: { state: string }): boolean => state === "breach";
  const isTested = ({ is_evidence }: Row): boolean => is_evidence || rule.action !== "block";
  const breachIds = entries.filter(isBreach).map(({ id }) => id);
  const [resolved, agents, versions] = await Promise.all([
    findResolved(db, rule, breachIds),
    db.agent.findMany({ where: { id: { in: [...new Set(rows.map((row) => row.agent_id))] } } }),
    db.agentVersion.findMany({
      where: { id: { in: [...new Set(rows.flatMap((row) => row.agent_version_id ?? []))] } },
      select: { id: true, name: true, promotions: { select: { environment_id: true } } },
    }),
  ]);

  const byVersion = Map.groupBy(entries, (entry) => entry.agent_version_id ?? entry.agent_id);
  const previews = [...byVersion.values()].map((own) => {
    const version = versions.find(({ id }) => id === own[0]?.agent_version_id);
    const [scores, breaches] = [own.filter(isScored).length, own.filter(isBreach)];
    const caught = over ? findWindowBreaches(own, over, isTested) : breaches.filter(isTested);
    const fired = caught.filter(({ id }) => !resolved.has(id)).length;
    const ahead = environments
      .slice(1)
      .filter(({ id }) => !version?.promotions.some((move) => move.environment_id === id));
    return {
      agent: agents.find(({ id }) => id === own[0]?.agent_id)?.name ?? "",
      version: version?.name ?? null,
      scores,
      breaches: breaches.length,
      fired,
      window: over ? { missing: Math.max(0, over.evaluations - scores), breach_share: currentShare(own, over) } : null,
      blocked_from: fired > 0 && rule.action === "block" ? ahead.map(({ name }) => name) : [],
    };
  });
  return previews.sort((a, b) => b.fired - a.fired || b.scores - a.scores);
}
