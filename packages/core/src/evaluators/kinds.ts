import type { z } from "zod";
import {
  codeDefinitionSchema,
  type DefinitionOf,
  type EvaluatorDefinition,
  type EvaluatorKind,
  feedbackDefinitionSchema,
  judgeDefinitionSchema,
  pairwiseDefinitionSchema,
  ruleDefinitionSchema,
} from "./definition.ts";
import type { Measure } from "./measure.ts";
import { measureOfRule } from "./rule.ts";
import { WINNER_MEASURE } from "./winner.ts";

export type Capability =
  /** It names a provider, and its work is paid for and queued there. */
  | "callModel"
  /** It has a `revision`, and its work waits until the user's own code claims it. */
  | "awaitScorer"
  /** Its scores are sent to it, whenever they are learnt. */
  | "takeFeedback"
  /** It has `rules`, which cost nothing to apply again. */
  | "applyRules"
  /** It scores one run by itself, so it can pass or fail a case and be tried on an execution. */
  | "gradeRun"
  /** In an experiment it also gets the runs that `crashedBeforeAnswering`. */
  | "gradeCrashedTrial"
  | "comparePairs"
  /** It scores traffic, and so can have policies and a series. */
  | "sampleTraffic"
  /** Its scores are held against people's labels before a gate trusts them. */
  | "beCalibrated"
  | "haveMemory";

type Declaration<Definition> = {
  schema: z.ZodType<Definition>;
  measures(definition: Definition): Measure[];
  can: Record<Capability, boolean>;
};

export const KINDS = {
  judge: {
    schema: judgeDefinitionSchema,
    measures: ({ measures }) => measures,
    can: {
      callModel: true,
      awaitScorer: false,
      takeFeedback: false,
      applyRules: false,
      gradeRun: true,
      // The run has failed already, so a call would be paid for nothing.
      gradeCrashedTrial: false,
      comparePairs: false,
      sampleTraffic: true,
      beCalibrated: true,
      haveMemory: true,
    },
  },
  rule: {
    schema: ruleDefinitionSchema,
    measures: ({ rules }) => rules.map(measureOfRule),
    can: {
      callModel: false,
      awaitScorer: false,
      takeFeedback: false,
      applyRules: true,
      gradeRun: true,
      // Its calls may hold a hard failure.
      gradeCrashedTrial: true,
      comparePairs: false,
      sampleTraffic: true,
      beCalibrated: false,
      haveMemory: false,
    },
  },
  feedback: {
    schema: feedbackDefinitionSchema,
    measures: ({ measures }) => measures,
    can: {
      callModel: false,
      awaitScorer: false,
      takeFeedback: true,
      applyRules: false,
      gradeRun: false,
      gradeCrashedTrial: false,
      comparePairs: false,
      sampleTraffic: true,
      beCalibrated: false,
      haveMemory: false,
    },
  },
  pairwise: {
    schema: pairwiseDefinitionSchema,
    measures: () => [WINNER_MEASURE],
    can: {
      callModel: true,
      awaitScorer: false,
      takeFeedback: false,
      applyRules: false,
      gradeRun: false,
      gradeCrashedTrial: false,
      comparePairs: true,
      sampleTraffic: false,
      beCalibrated: true,
      haveMemory: false,
    },
  },
  code: {
    schema: codeDefinitionSchema,
    measures: ({ measures }) => measures,
    can: {
      callModel: false,
      awaitScorer: true,
      takeFeedback: false,
      applyRules: false,
      gradeRun: true,
      gradeCrashedTrial: false,
      comparePairs: false,
      sampleTraffic: true,
      // A library's metric is often a model's opinion.
      beCalibrated: true,
      haveMemory: false,
    },
  },
} satisfies { [Kind in EvaluatorKind]: Declaration<DefinitionOf<Kind>> };

export type KindThatCan<Wanted extends Capability> = {
  [Kind in EvaluatorKind]: (typeof KINDS)[Kind]["can"][Wanted] extends true ? Kind : never;
}[EvaluatorKind];
export type DefinitionThatCan<Wanted extends Capability> = DefinitionOf<KindThatCan<Wanted>>;

/** Code outside a `kinds` file asks this, and never which kind it has. It narrows a definition to those kinds. */
export function can<Wanted extends Capability>(
  evaluator: { kind: EvaluatorKind } | undefined,
  wanted: Wanted,
): evaluator is { kind: KindThatCan<Wanted> } {
  return evaluator !== undefined && KINDS[evaluator.kind].can[wanted];
}

export const isKind = (kind: string): kind is EvaluatorKind => Object.hasOwn(KINDS, kind);

export function measuresOf(definition: EvaluatorDefinition): Measure[] {
  const declared: Declaration<EvaluatorDefinition> = KINDS[definition.kind];
  return declared.measures(definition);
}

/** The memory's digest. */
export function memoryOf(definition: EvaluatorDefinition | undefined): string | undefined {
  return can(definition, "haveMemory") ? definition.memory : undefined;
}
