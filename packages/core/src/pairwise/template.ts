import { SAMPLE_EXECUTION } from "../evaluators/sample-execution.ts";
import type { EvaluatorTemplate } from "../evaluators/templates.ts";
import type { RunPair } from "./blind.ts";
import { WINNER_MEASURE } from "./winner.ts";

export const PAIRWISE_TEMPLATE: EvaluatorTemplate = {
  name: "preference",
  kind: "pairwise",
  title: "Pairwise preference",
  needs: "An experiment, or two versions' runs of the same cases",
  task: "Which of two answers serves the person who asked better?",
  prompt: `Request:
{{ input | default: "(not recorded)" }}

Answer A:
{{ a.output }}

Answer B:
{{ b.output }}

Weigh these in turn, and stop at the first that sets the answers apart:
1. Does it do what was asked, within every limit that the request sets?
2. Is it correct, with nothing made up?
3. Is it easy to use?

Length, polish and a confident tone earn nothing. Say tie if the person would be as well served by either.`,
  measures: [WINNER_MEASURE],
};

/** What a test run compares when it is given no executions. */
export const SAMPLE_PAIR: RunPair = {
  baseline: { ...SAMPLE_EXECUTION, output: "Returns depend on our policy. Please see the help pages for details." },
  candidate: SAMPLE_EXECUTION,
};
