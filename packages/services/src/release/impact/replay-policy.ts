import { storedScoreSchema } from "@crivo/core/evaluators/measure";
import { looksUpTo } from "@crivo/core/forecast/risk-chances";
import type { PolicyRule } from "@crivo/core/policies/policy";
import { currentShare, findWindowBreaches, isScored } from "@crivo/core/policies/window";
import { countRuns } from "@crivo/core/risk/count-runs";
import { decideRisk } from "@crivo/core/risk/decide-risk";
import { breachesOf, unknownOf } from "@crivo/core/risk/facts";
import type { SamplingSettings } from "@crivo/core/sampling/settings";
import { z } from "zod";
import { entryColumns, entryRow, findResolved, NEWEST_FIRST, toEntry } from "#pipeline/policies/read-windows";
import { allOf, isAmong, queryRows, sql } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { visibleAgentIds } from "#records/agents/find-agents";
import { type Environment, isEvidence, isEvidenceSomewhere } from "#records/environments/read-environments";
import { IS_TRAFFIC, IS_VOLUNTEERED } from "#records/evaluations/traffic";
import { readRisk } from "#records/risk/read-risk";
import type { RiskSubject, StoredRun } from "#records/risk/read-sample";

/** A policy that is being tried, with its evaluator's settings. `subject` lacks only the agent's version. */
export type Trial = {
  rule: PolicyRule;
  sampling: SamplingSettings | null;
  isJudge: boolean;
  isVolunteered: boolean;
  environments: Environment[];
  subject: Omit<RiskSubject, "agentId" | "agentVersionId">;
};

/** The editor asks at every change, so the work is bounded. Each version under a risk policy is read apart. */
const NEWEST_TESTED = 20_000;
const MOST_BOUNDED = 10;

const versionPreview = z.object({
  agent: z.string(),
  /** Null for what is no one version's. Its alert would bind the `crossed_versions`, or else every version. */
  version: z.string().nullable(),
  crossed_versions: z.array(z.string()),
  scores: z.int(),
  /** The scores that meet the condition. */
  breaches: z.int(),
  fired: z.int().describe("Those that the policy would have fired on, less the `resolved`."),
  resolved: z.int().describe("Those that it would have fired on, had people not since resolved or overruled them."),
  resolved_alerts: z.int().describe("The version's alerts on this measure that people resolved, under any policy."),
  /** For a windowed policy: the scores that its current window lacks, and once it lacks none, its share. */
  window: z.object({ missing: z.int(), breach_share: z.number().nullable() }).nullable(),
  risk: z
    .object({
      verdict: z.enum(["pass", "inconclusive", "fail"]),
      low: z.number(),
      high: z.number(),
      runs: z.int(),
      breaches: z.int(),
      unknown: z.int(),
    })
    .nullable()
    .describe("For a risk policy: the bounds as they stand, and the fair sample that they are of."),
  /** The environments that the version has not reached, if the policy would keep it out of them. */
  blocked_from: z.array(z.string()),
});
type VersionPreview = z.output<typeof versionPreview>;

export const replaySchema = z.object({
  tested: z.int(),
  /** Whether older evaluations since then were left out. */
  truncated: z.boolean(),
  resolved_alerts: z.int().describe("Those of every version, by any version of the evaluator."),
  /** Those that it would have fired on most come first. */
  versions: z.array(versionPreview),
});

const previewRow = entryRow.extend({
  agent_id: z.string(),
  agent_version_id: z.string().nullable(),
  crossed_version_ids: z.array(z.string()),
  is_evidence: z.boolean(),
  /** Before any label replaced it. */
  judged: storedScoreSchema.nullable(),
});
type Row = z.output<typeof previewRow>;
type Owner = Pick<Row, "agent_id" | "agent_version_id">;

/** The evaluations that a policy fires on as their scores stand, and as the judge gave them. */
type Firing = Pick<VersionPreview, "window" | "risk"> & { standing: string[]; asJudged: string[] };

export async function replayPolicy(ctx: Context, trial: Trial): Promise<z.output<typeof replaySchema>> {
  const { db } = ctx;
  const { rule, environments, subject } = trial;
  const agentIds = await visibleAgentIds(ctx, rule.agent);
  const found = await queryRows(db, previewRow)`
    SELECT ${entryColumns(rule)}, e.agent_id, e.agent_version_id, e.crossed_version_ids, e.scores -> ${rule.measure}::text AS judged,
           coalesce(${isEvidenceSomewhere(environments, ctx.now())}, false) AS is_evidence
    FROM evaluations e
    WHERE e.evaluator_id = ${subject.evaluatorId}::uuid AND e.evaluator_version_id = ${subject.evaluatorVersionId}::uuid
      AND ${allOf(trial.isVolunteered ? IS_VOLUNTEERED : IS_TRAFFIC, isEvidence({ since: subject.since, environments: rule.environments }), isAmong(sql`e.agent_id`, agentIds))}
    ORDER BY ${NEWEST_FIRST} LIMIT ${NEWEST_TESTED + 1}`;
  const ownerOf = (row: {
    agent_id: string | null;
    agent_version_id: string | null;
    crossed_version_ids: string[];
  }): string | null => row.agent_version_id ?? (row.crossed_version_ids.join() || row.agent_id);
  const byVersion = [...Map.groupBy(found.slice(0, NEWEST_TESTED), ownerOf).values()];
  const replayed = rule.risk ? byVersion.slice(0, MOST_BOUNDED) : byVersion;
  const owners = replayed.flatMap((rows) => rows.slice(0, 1));
  const [agents, versions, alerts] = await Promise.all([
    db.agent.findMany({ where: { id: { in: owners.map((row) => row.agent_id) } } }),
    db.agentVersion.findMany({
      where: { id: { in: owners.flatMap((row) => row.agent_version_id ?? row.crossed_version_ids) } },
      select: { id: true, name: true, promotions: { select: { environment_id: true } } },
    }),
    db.alert.groupBy({
      by: ["agent_id", "agent_version_id", "crossed_version_ids"],
      where: {
        org_id: ctx.orgId,
        kind: "breach",
        evaluator_id: subject.evaluatorId,
        measure: rule.measure,
        agent_id: { in: agentIds },
        resolved_at: { gte: subject.since },
      },
      _count: true,
    }),
  ]);

  const tried = [];
  for (const rows of replayed) {
    const [owner] = rows;
    if (owner) tried.push({ owner, rows, ...(rule.risk ? await fireRisk(ctx, trial, owner) : fire(trial, rows)) });
  }
  const settled = await findResolved(
    db,
    rule,
    tried.flatMap(({ standing }) => standing),
  );
  const previews = tried.map(({ owner, rows, standing, asJudged, window, risk }): VersionPreview => {
    const version = versions.find(({ id }) => id === owner.agent_version_id);
    const entries = rows.map((row) => toEntry(row, rule, subject.measure));
    const fired = standing.filter((id) => !settled.has(id)).length;
    const ahead = environments
      .slice(1)
      .filter(({ id }) => !version?.promotions.some((move) => move.environment_id === id));
    // Resolving its alert does not lift a failing bound.
    const blocks = rule.action === "block" && (risk ? risk.verdict === "fail" : fired > 0);
    return {
      agent: agents.find(({ id }) => id === owner.agent_id)?.name ?? "",
      version: version?.name ?? null,
      crossed_versions: versions.filter(({ id }) => owner.crossed_version_ids.includes(id)).map(({ name }) => name),
      scores: entries.filter(isScored).length,
      breaches: entries.filter(({ state }) => state === "breach").length,
      fired,
      resolved: new Set([...standing, ...asJudged]).size - fired,
      resolved_alerts: alerts.find((group) => ownerOf(group) === ownerOf(owner))?._count ?? 0,
      window,
      risk,
      blocked_from: blocks ? ahead.map(({ name }) => name) : [],
    };
  });
  const tested = replayed.flat().length;
  return {
    tested,
    truncated: found.length > tested,
    resolved_alerts: alerts.reduce((total, { _count }) => total + _count, 0),
    versions: previews.sort((a, b) => b.fired - a.fired || b.resolved - a.resolved || b.scores - a.scores),
  };
}

/** `rows` are one version's, the newest first. */
function fire({ rule, subject: { measure } }: Trial, rows: Row[]): Firing {
  const { over } = rule;
  const entriesBy = (scoreOf: (row: Row) => Row["score"]) =>
    rows.toReversed().map((row) => ({ ...row, ...toEntry({ ...row, score: scoreOf(row) }, rule, measure) }));
  const [own, judged] = [entriesBy(({ score }) => score), entriesBy((row) => row.judged ?? row.score)];
  const isTested = ({ is_evidence }: Row): boolean => is_evidence || rule.action !== "block";
  const caughtIn = (entries: typeof own): string[] =>
    (over
      ? findWindowBreaches(entries, over, isTested)
      : entries.filter((entry) => entry.state === "breach" && isTested(entry))
    ).map(({ id }) => id);
  const missing = Math.max(0, (over?.evaluations ?? 0) - own.filter(isScored).length);
  const window = over ? { missing, breach_share: currentShare(own, over) } : null;
  return { standing: caughtIn(own), asJudged: caughtIn(judged), window, risk: null };
}

/** The bounds today, and at earlier sizes of the sample, since one that failed then would have opened an alert. */
async function fireRisk({ db }: Context, { subject, isJudge }: Trial, owner: Owner): Promise<Firing> {
  const own = { ...subject, agentId: owner.agent_id, agentVersionId: owner.agent_version_id };
  const { facts, sample } = await readRisk(db, own, isJudge);
  const { verdict, low, high, stretch, errors } = decideRisk(facts);
  const breachesIn = (runs: StoredRun[]): string[] =>
    runs.filter(({ isBad, isFlagged }) => isBad ?? isFlagged).map(({ evaluationId }) => evaluationId);
  const failedEarlier = (runs: StoredRun[]): string[] => {
    const size = looksUpTo(runs.length).findLast((size) => {
      const counts = countRuns(runs.slice(-size));
      const unsampled = Math.ceil((facts.whole.counts.unsampled * size) / Math.max(1, runs.length));
      const whole = { counts: { ...counts, runs: counts.runs + unsampled, unsampled } };
      return decideRisk({ ...facts, whole, recent: [] }, errors).verdict === "fail";
    });
    return size === undefined ? [] : breachesIn(runs.slice(-size));
  };
  const failing = verdict === "fail" ? breachesIn(sample.recent[facts.recent.indexOf(stretch)] ?? sample.whole) : [];
  const { counts } = stretch;
  return {
    standing: [...new Set([...failing, ...failedEarlier(sample.whole)])],
    asJudged: failedEarlier(sample.whole.map((run) => ({ ...run, isBad: null }))),
    window: null,
    risk: { verdict, low, high, runs: counts.runs, breaches: breachesOf(counts), unknown: unknownOf(counts) },
  };
}
