import type { DefinitionOf, EvaluatorDefinition, EvaluatorKind } from "@crivo/core/evaluators/definition";
import type { DefinitionThatCan } from "@crivo/core/evaluators/kinds";
import type { Execution } from "@crivo/core/executions/execution";
import { hasPanel } from "@crivo/core/panels/members";
import { type GradeLocally, openRules } from "@crivo/judges/open-rules";
import type { RenderedPrompt } from "@crivo/judges/types";
import type { Context } from "#platform/use-cases/context";
import { type Judgment, judgeOnce } from "./judge-once.ts";
import { judgePairOnce } from "./judge-pair-once.ts";
import { judgePanelOnce } from "./judge-panel-once.ts";
import type { Judge } from "./open-judge.ts";
import { renderExamples } from "./render-for-judge.ts";
import { type TestRun, testJudge, testRules } from "./test-run.ts";

type Turn = Parameters<typeof judgeOnce> extends [Judge, unknown, ...infer Rest] ? Rest : never;

/** Work that waits for its provider. */
type WithModel<Definition> = {
  judgeOnce(judge: Judge, definition: Definition, ...turn: Turn): Promise<Judgment>;
  /** The prompts from whose length a cost is estimated. With none, it is unknown until it has been measured. */
  renderExamples(ctx: Context, definition: Definition, examples: Execution[]): Promise<RenderedPrompt[]>;
};
/** Work that the worker does by itself, at no cost. */
type WithoutModel<Definition> = { open(definition: Definition, send: typeof fetch): GradeLocally };
type Testable<Definition> = { test(ctx: Context, definition: Definition, execution: Execution): Promise<TestRun> };

type When<Definition, Among, Part> = [Definition] extends [Among] ? Part : unknown;

/** The parts that a kind must have follow from what it can do. */
type Runner<Definition> = When<Definition, DefinitionThatCan<"callModel">, WithModel<Definition>> &
  When<Definition, DefinitionThatCan<"applyRules">, WithoutModel<Definition>> &
  When<Definition, Exclude<DefinitionThatCan<"gradeRun">, DefinitionThatCan<"awaitScorer">>, Testable<Definition>>;

const RUNNERS: { [Kind in EvaluatorKind]: Runner<DefinitionOf<Kind>> } = {
  judge: {
    judgeOnce: (judge, definition, ...turn) =>
      hasPanel(definition) ? judgePanelOnce(judge, definition, ...turn) : judgeOnce(judge, definition, ...turn),
    renderExamples,
    test: testJudge,
  },
  rule: { open: openRules, test: testRules },
  code: {},
  feedback: {},
  pairwise: { judgeOnce: judgePairOnce, renderExamples: async () => [] },
};

export function runnerOf<Definition extends EvaluatorDefinition>(definition: Definition): Runner<Definition> {
  return RUNNERS[definition.kind] as Runner<Definition>;
}
