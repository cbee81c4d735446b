import { hasWholeAnswer } from "../executions/crash.ts";
import type { Execution } from "../executions/execution.ts";
import { isJsonObject, toText } from "../values/json.ts";

/** All that a pairwise report needs of one run. */
export type Contender = {
  /** Null unless the run `hasWholeAnswer`. */
  output_chars: number | null;
  /** The models that it says it used. */
  models: string[];
};

export function contenderOf(run: Partial<Execution>): Contender {
  return {
    output_chars: hasWholeAnswer(run) ? toText(run.output).length : null,
    models: [...new Set([run, run.metadata, run.usage, run.system_under_test].flatMap(modelsNamedBy))],
  };
}

/** Reads `model` and `models` of a run, a manifest or the like. */
export function modelsNamedBy(holder: unknown): string[] {
  if (!isJsonObject(holder)) return [];
  return [holder.model, holder.models].flat().filter((model) => typeof model === "string");
}

export function canBeJudged(baseline: Contender | undefined, candidate: Contender | undefined): boolean {
  return baseline?.output_chars != null && candidate?.output_chars != null;
}

/** Whatever the letter case, a gateway's prefix (`openai/`) or a snapshot's suffix (`-2024-08-06`, `-latest`). */
export function isSameModel(one: string, other: string): boolean {
  const bare = (model: string): string =>
    (model.split("/").at(-1) ?? "")
      .trim()
      .toLowerCase()
      .replace(/[-@:](\d{4}-\d\d-\d\d|\d{8}|\d{4}|latest)$/, "");
  return bare(one) === bare(other);
}
