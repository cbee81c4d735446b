import { z } from "zod";
import { type Phrase, phrase } from "../wording/phrase.ts";

/** Of the version's newest runs in which a step evaluator has looked for its steps. It decides nothing. */
export const stepFactsSchema = z.object({ runs: z.int(), runs_without: z.int(), found: z.int() });
export type StepFacts = z.output<typeof stepFactsSchema>;

type Policy = { evaluator: string; steps?: StepFacts | undefined };

/** A version that stops taking a step is not judged for that, so it must at least be seen. */
export function describeSteps({ steps }: Policy): Phrase[] {
  return steps?.runs ? [phrase("risk.steps", { runs: steps.runs, without: steps.runs_without })] : [];
}

/** More runs would not help, and the likely cause is a misspelt name. */
export function describeNoMatch({ evaluator, steps }: Policy): Phrase | undefined {
  return steps?.runs && steps.found === 0 ? phrase("remedy.no_steps", { evaluator, runs: steps.runs }) : undefined;
}
