import type { Case } from "@crivo/core/datasets/case";
import type { JudgeDefinition, RuleDefinition } from "@crivo/core/evaluators/definition";
import type { Scores } from "@crivo/core/evaluators/measure";
import type { Execution } from "@crivo/core/executions/execution";
import { gradeCase } from "@crivo/core/experiments/grader";
import type { Run } from "@crivo/core/experiments/run";
import type { ProviderEntry } from "@crivo/core/governance/governance-file";
import { createGrader } from "@crivo/core/rules/grade";
import { describeGrader } from "@crivo/judges/describe-grader";
import { openLinks } from "@crivo/judges/open-links";
import { renderPrompt } from "@crivo/judges/prompts/render-prompt";
import { splitAllowList } from "@crivo/services/platform/outbound/address-rules";
import { createGuardedFetch, type GuardedFetch } from "@crivo/services/platform/outbound/create-guarded-fetch";
import type { Resolver } from "@crivo/services/platform/outbound/guarded-dispatcher";
import { z } from "zod";
import { digestGrader, digestGraders } from "../project/digest-graders.ts";
import type { GraderEntry } from "../project/read-graders.ts";
import { createRefresher } from "../project/refresh-grades.ts";
import { CliError } from "../terminal/cli-error.ts";
import { connectJudge } from "./ask-judge.ts";

/** How a grade came about. A judge's also has its prompt, its raw verdict, its cost and every attempt. */
const judgmentSchema = z.looseObject({
  evaluator: z.string(),
  evaluator_digest: z.string(),
  error: z.string().nullable(),
  cost_usd: z.string().nullish(),
  /** Links that were refused or gave no clear answer, which the next run tries again. */
  unchecked_links: z.int().optional(),
});
type Judgment = z.output<typeof judgmentSchema>;

const isSettled = ({ error, unchecked_links }: Judgment): boolean => error === null && !unchecked_links;

type Finding = { scores: Scores | null; rationale: string | null; error?: string; evidence?: object };
type Assess = (execution: Execution, stop: AbortSignal) => Promise<Finding>;

export type Graders = {
  /** Whether its grades are theirs, as they grade today. */
  haveGraded(run: Run): boolean;
  /** Grades by each grader that is new, has changed or failed last time. Gives back `run` itself if none is. */
  grade(run: Run, given: Case, stop: AbortSignal): Promise<Run>;
};

export function judgmentsOf(run: Run): Judgment[] {
  return z.array(judgmentSchema).safeParse(run.judgments).data ?? [];
}

export function openGraders(entries: readonly GraderEntry[], lookup?: Resolver): Graders {
  const aligned = entries.find(({ definition }) => definition.kind === "judge" && definition.memory !== undefined);
  if (aligned) {
    const advice = "Run the experiment on the server, or remove `memory` to judge without it.";
    throw new CliError("memory_unavailable", `"${aligned.name}" has a memory, which only its server holds. ${advice}`);
  }
  const graders = entries.flatMap(({ name, definition, provider }) =>
    definition.kind === "pairwise"
      ? []
      : {
          ...describeGrader(name, definition),
          digest: digestGrader(definition),
          assess:
            definition.kind === "rule"
              ? openRules(definition, openGuard(lookup))
              : openJudge(definition, provider as ProviderEntry),
        },
  );
  const graders_digest = digestGraders(entries);
  const refresh = createRefresher(graders);

  const haveGraded = (run: Run): boolean =>
    run.graders_digest === graders_digest && Boolean(run.grades?.every(({ expectations }) => expectations));

  return {
    haveGraded,
    async grade(run, given, stop) {
      const earlier = judgmentsOf(run);
      if (haveGraded(run) && earlier.every(isSettled)) return run;
      const { grades: _grades, judgments: _judgments, ...made } = run;
      const execution = { id: "-", agent: "-", ...made, case: given };
      const [grades, judgments]: [NonNullable<Run["grades"]>, Judgment[]] = [[], []];
      for (const grader of graders) {
        const { name, digest, assess } = grader;
        const before = earlier.find(
          (one) => one.evaluator === name && one.evaluator_digest === digest && isSettled(one),
        );
        const kept = before && run.grades?.find(({ evaluator }) => evaluator === name);
        if (kept) {
          grades.push(refresh(kept, made, given));
          judgments.push(before);
          continue;
        }
        const { scores, rationale, error = null, evidence } = await assess(execution, stop);
        grades.push(gradeCase(grader, given, scores, error ?? rationale));
        judgments.push({ evaluator: name, evaluator_digest: digest, error, ...evidence });
      }
      return { ...made, graders_digest, grades, judgments };
    },
  };
}

const failedWith = (error: string): Finding => ({ scores: null, rationale: null, error });

/** An agent chooses its links, and this machine may sit inside a private network. */
function openGuard(lookup: Resolver | undefined): GuardedFetch {
  try {
    return createGuardedFetch({ allow: splitAllowList(process.env.CRIVO_OUTBOUND_ALLOW ?? ""), lookup });
  } catch (error) {
    throw new CliError("bad_usage", (error as Error).message);
  }
}

function openRules({ rules }: RuleDefinition, send: GuardedFetch): Assess {
  const grader = createGrader(rules);
  return async (execution) => {
    const links = await openLinks(grader.linksToOpen(execution), send);
    const verdict = grader.gradeTrial(execution, links);
    if (verdict.kind !== "graded") return failedWith(verdict.message);
    const unchecked_links = [...links.values()].filter(({ state }) => state === "unknown").length;
    return unchecked_links > 0 ? { ...verdict, evidence: { unchecked_links } } : verdict;
  };
}

function openJudge(definition: JudgeDefinition, provider: ProviderEntry): Assess {
  const ask = connectJudge(definition, provider);
  return async (execution, stop) => {
    if (execution.output === undefined && ["error", "timeout"].includes(execution.outcome ?? "")) {
      return { scores: null, rationale: "The agent left nothing to judge." };
    }
    const rendered = renderPrompt(definition, execution);
    if (!rendered.ok) return failedWith(rendered.message);

    const answer = await ask(rendered.prompt.messages, stop);
    return { ...("verdict" in answer ? answer.verdict : failedWith(answer.error)), evidence: answer.evidence };
  };
}
