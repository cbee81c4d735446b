import { scorerResultSchema } from "@crivo/core/evaluators/scorer";
import { checkAgainst, describeIssue } from "@crivo/core/values/issues";
import { ownValue, tryParseJson } from "@crivo/core/values/json";
import type { z } from "zod";
import type { Project } from "../project/read-project.ts";
import { createCommandCall } from "./call-command.ts";

/** It tells an SDK's scorer to answer one task from standard input, and to claim nothing from a server. */
const AS_COMMAND = { CRIVO_SCORE_STDIN: "1" };
const SHOWN_CHARS = 200;

/** `crashed` is set when the command gave no answer of its own, and did not time out. */
export type ScorerAnswer = { result: z.output<typeof scorerResultSchema>; crashed?: true };
export type Scorer = {
  timeoutSeconds: number;
  /** Throws only once `stop` aborts. */
  ask(revision: string, execution: object, stop: AbortSignal): Promise<ScorerAnswer>;
};

/** The command is only ever the project's own, so that no server can have this machine run anything. */
export function findScorer(project: Project, evaluator: string, timeout?: number): Scorer | undefined {
  const command = ownValue(project.agent.scorers, evaluator);
  if (!command) return undefined;
  const call = createCommandCall(command, project.directory, AS_COMMAND);
  const timeoutSeconds = timeout ?? project.agent.timeout_seconds;
  return {
    timeoutSeconds,
    async ask(revision, execution, stop) {
      stop.throwIfAborted();
      const late = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
      const ended = await call(JSON.stringify({ evaluator, revision, execution }), AbortSignal.any([stop, late]));
      if (ended.kind === "replied") return readAnswer(ended.text);
      stop.throwIfAborted();
      if (late.aborted) return { result: { error: `The scorer gave no result in ${timeoutSeconds} s.` } };
      return crashedWith(ended.cause);
    },
  };
}

const crashedWith = (cause: string): ScorerAnswer => ({
  result: { error: `The scorer failed: ${cause}` },
  crashed: true,
});

/** Libraries print banners, so the last line that begins an object will do if the whole is not JSON. */
function readAnswer(text: string): ScorerAnswer {
  const whole = text.trim();
  const last = whole.split("\n").findLast((line) => line.startsWith("{")) ?? whole;
  const data = tryParseJson(whole) ?? tryParseJson(last);
  if (data === undefined) return crashedWith(`its reply is not JSON: ${JSON.stringify(last.slice(0, SHOWN_CHARS))}`);
  const checked = checkAgainst(scorerResultSchema, data);
  if (checked.ok) return { result: checked.value };
  return crashedWith(`its reply is not a result: ${checked.issues.slice(0, 5).map(describeIssue).join("; ")}`);
}
