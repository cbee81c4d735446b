import type { Unit } from "../evaluators/unit.ts";
import { covers, evidenceEnvironments } from "../gate/coverage.ts";
import type { GateSettings } from "../gate/environment.ts";
import type { PolicyRule } from "../policies/policy.ts";
import { chooseSample } from "../risk/choose-sample.ts";
import { decideSampling } from "../sampling/decide-sampling.ts";
import type { SamplingSettings } from "../sampling/settings.ts";
import type { Tags } from "../sampling/tags.ts";
import { sum } from "../statistics/sum.ts";

type Place = { version: string | null; environment: string | null };
export type SeenRun = Place & { outcome: string; tags: Tags; groups: string[] };

/** An agent's recent executions: how many there were, and the newest of them, which stand for the rest. */
export type Traffic = {
  agent: string;
  counts: (Place & { executions: number; per_day: number })[];
  newest: SeenRun[];
  /** What the evaluator scores of them, and for steps the share of runs that take one. */
  unit?: Unit;
  withSteps?: number;
};

/** The evidence that a policy is decided on. `to` is null where no gate rests on it. */
export type Evidence = { to: string | null; days: number; environments: string[] | null; min_evaluations: number };

export type Gates = readonly { name: string; settings: GateSettings }[];

/** One for each gate that the policy covers, in their order. Otherwise, all that its alerts are tested on. */
export function evidenceFor(
  rule: PolicyRule,
  sampling: SamplingSettings | null,
  agent: string,
  gates: Gates,
): Evidence[] {
  const order = gates.map(({ name }) => name);
  // A version needs no promotion to be in the first environment.
  const covered = gates.slice(1).flatMap(({ name: to, settings }): Evidence[] => {
    const target = { agent, to, order, evidenceFrom: settings.evidence_from };
    if (!covers({ ...rule, enabled: true }, sampling, target)) return [];
    const { max_evidence_days: days, min_evaluations } = settings;
    return [{ to, days, environments: evidenceEnvironments(rule, target), min_evaluations }];
  });
  if (covered.length > 0) return covered;
  const days = Math.max(1, ...gates.map(({ settings }) => settings.max_evidence_days));
  return [{ to: null, days, environments: rule.environments ?? null, min_evaluations: 0 }];
}

/** Of some executions, how many a policy could count if all were judged, and how many sampling gives it. */
export type Yield = { executions: number; stored: number; sampled: number };

export type Volume = { versions: Yield[]; per_day: Yield };

/** Null without traffic. A risk policy counts a fair sample, at one rate and with one run of each conversation or case. */
export function measureVolume(
  { agent, counts, newest, unit, withSteps = 1 }: Traffic,
  sampling: SamplingSettings,
  { environments }: Evidence,
  isFair: boolean,
): Volume | null {
  const decide = (environment: string | null, { outcome, tags }: Pick<SeenRun, "outcome" | "tags">) =>
    decideSampling(sampling, { id: "", agent, environment, outcome, tags });
  const usual = { version: null, outcome: "", tags: sampling.only_metadata ?? {}, groups: [] };
  const taken = counts.flatMap((count) => {
    const decision = decide(count.environment, usual);
    const isEvidence = !environments || environments.some((name) => name === count.environment);
    return isEvidence && decision.kind !== "filtered" ? { ...count, hour: 0, rate: decision.rate } : [];
  });
  if (taken.length === 0) return null;
  const fairRate = chooseSample(taken, 0, Number.POSITIVE_INFINITY).rate;
  const [sizeOf, turnsOf] = [groupSizes(newest, ""), groupSizes(newest, "conversation:")];

  const shares = new Map(
    [...new Set(taken.map(({ environment }) => environment))].map((environment) => {
      const own = newest.filter((run) => run.environment === environment);
      const sent = sum(taken.filter((count) => count.environment === environment).map(({ executions }) => executions));
      // Where some runs went unread, one more stands for them, so that a rare tag is not taken for none.
      const runs = (own.length < sent ? [...own, { ...usual, environment }] : own).map((run) => {
        const decision = decide(environment, run);
        if (decision.kind === "filtered") return { stored: 0, sampled: 0 };
        const chance = decision.kind === "always" ? 1 : decision.rate;
        if (unit === "conversation") {
          // It is taken whole or not at all, so more turns give it no more chances.
          const turns = turnsOf(run);
          return { stored: 1 / turns, sampled: (isFair ? fairRate : chance) / turns };
        }
        if (!isFair) return { stored: withSteps, sampled: withSteps * chance };
        const size = sizeOf(run);
        const someOf = (share: number): number => (1 - (1 - share) ** size) / size;
        return { stored: someOf(withSteps), sampled: someOf(withSteps * fairRate) };
      });
      const mean = (key: "stored" | "sampled"): number => sum(runs.map((run) => run[key])) / runs.length;
      return [environment, { executions: 1, stored: mean("stored"), sampled: mean("sampled") }];
    }),
  );
  const yieldOf = (some: typeof taken, amount: "executions" | "per_day"): Yield => {
    const total = (key: keyof Yield): number =>
      sum(some.map((count) => count[amount] * (shares.get(count.environment)?.[key] ?? 0)));
    return { executions: total("executions"), stored: total("stored"), sampled: total("sampled") };
  };
  const named = taken.filter(({ version }) => version !== null);
  const versions = [...Map.groupBy(named.length > 0 ? named : taken, ({ version }) => version).values()];
  return { versions: versions.map((own) => yieldOf(own, "executions")), per_day: yieldOf(taken, "per_day") };
}

/** How many runs of its version share a run's conversation or case, of the groups whose keys begin so. */
function groupSizes(runs: readonly SeenRun[], kind: string): (run: SeenRun) => number {
  const keysOf = ({ version, groups }: SeenRun): string[] =>
    groups.filter((group) => group.startsWith(kind)).map((group) => `${version} ${group}`);
  const members = Map.groupBy(runs.flatMap(keysOf), (key) => key);
  return (run) => Math.max(1, ...keysOf(run).map((key) => members.get(key)?.length ?? 1));
}
