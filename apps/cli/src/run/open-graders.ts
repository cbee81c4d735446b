import type { Case } from "@crivo/core/datasets/case";
import { can, memoryOf } from "@crivo/core/evaluators/kinds";
import { gradeCase, takesTrial } from "@crivo/core/experiments/grader";
import type { Run } from "@crivo/core/experiments/run";
import { describeGrader } from "@crivo/judges/kinds";
import type { Resolver } from "@crivo/services/platform/outbound/guarded-dispatcher";
import { z } from "zod";
import { digestGrader, digestGraders, type GraderEntry } from "../project/read-graders.ts";
import { createRefresher } from "../project/refresh-grades.ts";
import { CliError } from "../terminal/cli-error.ts";
import type { Scorer } from "./call-scorer.ts";
import { type Finding, openRunner } from "./kinds.ts";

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

const NOT_TAKEN: Finding = { scores: null, rationale: "The agent left nothing to judge." };

export type Graders = {
  /** Whether its grades are theirs, as they grade today. */
  haveGraded(run: Run): boolean;
  /** Grades by each grader that is new, has changed or failed last time. Gives back `run` itself if none is. */
  grade(run: Run, given: Case, stop: AbortSignal): Promise<Run>;
};

export function judgmentsOf(run: Run): Judgment[] {
  return z.array(judgmentSchema).safeParse(run.judgments).data ?? [];
}

export function openGraders(entries: readonly (GraderEntry & { scorer?: Scorer })[], lookup?: Resolver): Graders {
  const aligned = entries.find(({ definition }) => memoryOf(definition));
  if (aligned) {
    const advice = "Run the experiment on the server, or remove `memory` to judge without it.";
    throw new CliError("memory_unavailable", `"${aligned.name}" has a memory, which only its server holds. ${advice}`);
  }
  const graders = entries.flatMap(({ name, definition, providers, scorer }) =>
    can(definition, "gradeRun")
      ? {
          ...describeGrader(name, definition),
          digest: digestGrader(definition),
          assess: openRunner(definition, { providers, lookup, name, scorer }),
        }
      : [],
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
        const before = earlier.find((one) => one.evaluator === name && one.evaluator_digest === digest);
        const kept = before && isSettled(before) && run.grades?.find(({ evaluator }) => evaluator === name);
        if (kept) {
          grades.push(refresh(kept, made, given));
          judgments.push(before);
          continue;
        }
        const finding = takesTrial(grader, execution) ? await assess(execution, stop, before) : NOT_TAKEN;
        const { scores, rationale, error = null, evidence } = finding;
        grades.push(gradeCase(grader, given, scores, error ?? rationale));
        judgments.push({ evaluator: name, evaluator_digest: digest, error, ...evidence });
      }
      return { ...made, graders_digest, grades, judgments };
    },
  };
}
