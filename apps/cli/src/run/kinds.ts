import { type Contents, detach } from "@crivo/core/attachments/detach";
import type { CodeDefinition, DefinitionOf, JudgeDefinition, RuleDefinition } from "@crivo/core/evaluators/definition";
import type { DefinitionThatCan, KindThatCan } from "@crivo/core/evaluators/kinds";
import type { Scores } from "@crivo/core/evaluators/measure";
import { readScorerResult } from "@crivo/core/evaluators/scorer";
import type { Execution } from "@crivo/core/executions/execution";
import type { ProviderEntry } from "@crivo/core/governance/governance-file";
import { hasPanel } from "@crivo/core/panels/members";
import { describeIssue } from "@crivo/core/values/issues";
import { openRules } from "@crivo/judges/open-rules";
import { renderPrompt } from "@crivo/judges/prompts/render-prompt";
import { splitAllowList } from "@crivo/services/platform/outbound/address-rules";
import { createGuardedFetch, type GuardedFetch } from "@crivo/services/platform/outbound/create-guarded-fetch";
import type { Resolver } from "@crivo/services/platform/outbound/guarded-dispatcher";
import { PATHS } from "../project/paths.ts";
import { CliError } from "../terminal/cli-error.ts";
import { connectJudge } from "./ask-judge.ts";
import { type AskPanel, connectPanel } from "./ask-panel.ts";
import type { Scorer } from "./call-scorer.ts";

export type Finding = { scores: Scores | null; rationale: string | null; error?: string; evidence?: object };
/** `earlier` is how the same grader left this run unsettled. */
type Assess = (execution: Execution, stop: AbortSignal, earlier?: object) => Promise<Finding>;
type Means = { providers: ProviderEntry[] | undefined; lookup: Resolver | undefined; name: string; scorer?: Scorer };
type Runner<Definition> = { open(definition: Definition, means: Means): Assess };

/** How `crivo run` grades with each kind of evaluator. */
const RUNNERS: { [Kind in KindThatCan<"gradeRun">]: Runner<DefinitionOf<Kind>> } = {
  judge: { open: assessByJudge },
  rule: { open: assessByRules },
  code: { open: assessByCode },
};

export function openRunner(definition: DefinitionThatCan<"gradeRun">, means: Means): Assess {
  const runner: Runner<typeof definition> = RUNNERS[definition.kind];
  return runner.open(definition, means);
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

function assessByRules(definition: RuleDefinition, { lookup }: Means): Assess {
  const grade = openRules(definition, openGuard(lookup));
  return async (execution) => {
    const verdict = await grade(execution, true);
    if (verdict.kind !== "graded") return failedWith(verdict.message);
    return verdict.uncheckedLinks > 0 ? { ...verdict, evidence: { unchecked_links: verdict.uncheckedLinks } } : verdict;
  };
}

function assessByCode({ revision, measures }: CodeDefinition, { name, scorer }: Means): Assess {
  if (!scorer) {
    const advice = `Give its command in ${PATHS.agent}, as in scorers: { ${name}: python scorer.py }.`;
    throw new CliError("bad_usage", `"${name}" is a code evaluator. ${advice}`);
  }
  return async (execution, stop) => {
    const read = readScorerResult(measures, (await scorer.ask(revision, execution, stop)).result);
    if (!read.ok) return failedWith(`The scorer's result was refused: ${read.issues.map(describeIssue).join("; ")}`);
    return "error" in read.value ? failedWith(read.value.error) : read.value;
  };
}

function assessByJudge(definition: JudgeDefinition, { providers = [] }: Means): Assess {
  const ask: AskPanel = hasPanel(definition)
    ? connectPanel(definition, providers)
    : connectJudge(definition, providers[0] as ProviderEntry);
  return async (execution, stop, earlier) => {
    const contents: Contents = new Map();
    const rendered = renderPrompt(definition, detach(execution, contents));
    if (!rendered.ok) return failedWith(rendered.message);

    const answer = await ask(rendered.prompt.messages, stop, contents, earlier);
    return { ...("verdict" in answer ? answer.verdict : failedWith(answer.error)), evidence: answer.evidence };
  };
}
