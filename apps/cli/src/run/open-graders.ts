import { setTimeout as sleep } from "node:timers/promises";
import type { Case } from "@crivo/core/datasets/case";
import { planRetry } from "@crivo/core/evaluations/plan-retry";
import type { JudgeDefinition, RuleDefinition } from "@crivo/core/evaluators/definition";
import type { Scores } from "@crivo/core/evaluators/measure";
import type { Execution } from "@crivo/core/executions/execution";
import { gradeOf } from "@crivo/core/experiments/grade";
import type { Run } from "@crivo/core/experiments/run";
import type { ProviderEntry } from "@crivo/core/governance/governance-file";
import { createGrader } from "@crivo/core/rules/grade";
import { openLinks } from "@crivo/judges/open-links";
import { sumCosts } from "@crivo/judges/prices/compute-cost";
import { renderPrompt } from "@crivo/judges/prompts/render-prompt";
import { createJudgeClient } from "@crivo/judges/providers/create-judge-client";
import { type AttemptRecord, toAttemptRecord } from "@crivo/services/judging/attempt-record";
import { z } from "zod";
import { digestGrader, digestGraders } from "../project/digest-graders.ts";
import type { GraderEntry } from "../project/read-graders.ts";

/** How a grade came about. A judge's also has its prompt, its raw verdict, its cost and every attempt. */
const judgmentSchema = z.looseObject({
  evaluator: z.string(),
  evaluator_digest: z.string(),
  error: z.string().nullable(),
  cost_usd: z.string().nullish(),
});
type Judgment = z.output<typeof judgmentSchema>;

type Finding = { scores: Scores | null; rationale: string | null; error?: string; evidence?: object };
type Assess = (execution: Execution, stop: AbortSignal) => Promise<Finding>;

export type Graders = {
  /** Grades by each grader that is new, has changed or failed last time. Gives back `run` itself if none is. */
  grade(run: Run, given: Case, stop: AbortSignal): Promise<Run>;
};

export function judgmentsOf(run: Run): Judgment[] {
  return z.array(judgmentSchema).safeParse(run.judgments).data ?? [];
}

export function openGraders(entries: readonly GraderEntry[]): Graders {
  const graders = entries.flatMap(({ name, definition, measures, provider }) =>
    definition.kind === "pairwise"
      ? []
      : {
          name,
          measures,
          digest: digestGrader(definition),
          assess: definition.kind === "rule" ? openRules(definition) : openJudge(definition, provider as ProviderEntry),
        },
  );
  const graders_digest = digestGraders(entries);

  return {
    async grade(run, given, stop) {
      const earlier = judgmentsOf(run);
      if (run.graders_digest === graders_digest && earlier.every(({ error }) => error === null)) return run;
      const { grades: _grades, judgments: _judgments, ...made } = run;
      const execution = { id: "-", agent: "-", ...made, case: given };
      const [grades, judgments]: [NonNullable<Run["grades"]>, Judgment[]] = [[], []];
      for (const { name, measures, digest, assess } of graders) {
        const before = earlier.find((one) => one.evaluator === name && one.evaluator_digest === digest && !one.error);
        const kept = before && run.grades?.find(({ evaluator }) => evaluator === name);
        if (kept) {
          grades.push(kept);
          judgments.push(before);
          continue;
        }
        const { scores, rationale, error = null, evidence } = await assess(execution, stop);
        grades.push(gradeOf(name, measures, scores, error ?? rationale));
        judgments.push({ evaluator: name, evaluator_digest: digest, error, ...evidence });
      }
      return { ...made, graders_digest, grades, judgments };
    },
  };
}

const failedWith = (error: string): Finding => ({ scores: null, rationale: null, error });

function openRules({ rules }: RuleDefinition): Assess {
  const grader = createGrader(rules);
  return async (execution) => {
    const verdict = grader.grade(execution, await openLinks(grader.linksToOpen(execution), fetch));
    return verdict.kind === "graded" ? verdict : failedWith(verdict.message);
  };
}

function openJudge(definition: JudgeDefinition, { name: _name, api_key, ...settings }: ProviderEntry): Assess {
  const client = createJudgeClient({ settings, apiKey: api_key || null, fetch });
  return async (execution, stop) => {
    if (execution.output === undefined && ["error", "timeout"].includes(execution.outcome ?? "")) {
      return { scores: null, rationale: "The agent left nothing to judge." };
    }
    const rendered = renderPrompt(definition, execution);
    if (!rendered.ok) return failedWith(rendered.message);

    const attempts: AttemptRecord[] = [];
    const failures = { transient: 0, invalid: 0, permanent: 0 };
    const withEvidence = (finding: Finding): Finding => ({
      ...finding,
      evidence: {
        rendered_prompt: rendered.prompt.messages,
        raw_verdict: attempts.at(-1)?.raw_verdict ?? null,
        cost_usd: totalCost(attempts),
        attempts,
      },
    });
    try {
      for (;;) {
        const call = await client.call(definition, rendered.prompt.messages, stop);
        attempts.push(toAttemptRecord(call, false));
        const { outcome } = call;
        if (outcome.kind === "verdict") return withEvidence(outcome.verdict);
        failures[outcome.kind]++;
        const plan = planRetry(outcome, failures, settings.max_attempts, Math.random());
        if (plan.kind === "give_up") return withEvidence(failedWith(outcome.message));
        await sleep(plan.delayMs, undefined, { signal: stop });
      }
    } catch (error) {
      // The agent's run is paid for, so it is kept, to be judged next time.
      if (stop.aborted) return withEvidence(failedWith("Stopped before the judge answered."));
      throw error;
    }
  };
}

/** Unknown if any attempt's cost is. */
function totalCost(attempts: readonly AttemptRecord[]): string | null {
  const costs = attempts.flatMap(({ cost_usd }) => cost_usd ?? []);
  return costs.length === attempts.length ? sumCosts(costs) : null;
}
