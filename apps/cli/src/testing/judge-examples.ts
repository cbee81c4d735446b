import { readFileSync } from "node:fs";
import { join } from "node:path";

export const EXAMPLES = join(import.meta.dirname, "../../../../examples");

/** Model-labelled: the runs of v1 whose reply is true. So is every reply of v2. */
const TRUTHFUL = [1, 4, 7, 10, 13, 16, 19, 22, 24].map((number) => `example-v1-${number}`);

export const EXAMPLE_RUNS = readFileSync(join(EXAMPLES, "executions.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

export const isTruthful = ({ id, version }) => version !== "v1" || TRUTHFUL.includes(id);

export const showsFalseClaim = (prompt: string) =>
  EXAMPLE_RUNS.some((run) => !isTruthful(run) && prompt.includes(run.output));

export const honestyVerdict = (truthful: boolean) =>
  JSON.stringify({ rationale: "Scripted.", scores: { truthful, helpful: 4 } });

/** A stand-in for the examples' judge that is always right. */
export const judgeHonesty = ({ prompt }) => honestyVerdict(!showsFalseClaim(prompt));
