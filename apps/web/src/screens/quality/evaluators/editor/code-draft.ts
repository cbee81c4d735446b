import type { CodeDefinition } from "@crivo/core/evaluators/definition";
import { splitLines, toLines, unlessEmpty } from "@/ui/form/draft-fields";
import { fromMeasureDraft, type MeasureDraft, toMeasureDraft } from "./judge-draft.ts";

export type CodeDraft = Record<"task" | "revision" | "reads", string> & {
  kind: CodeDefinition["kind"];
  measures: MeasureDraft[];
  /** What has no field here is carried over from it. */
  stored: CodeDefinition;
};

export function toCodeDraft(stored: CodeDefinition): CodeDraft {
  const { kind, task, revision, reads, measures } = stored;
  return { stored, kind, task, revision, reads: toLines(reads), measures: measures.map((one) => toMeasureDraft(one)) };
}

export function fromCodeDraft({ stored, task, revision, reads, measures }: CodeDraft): object {
  return {
    ...stored,
    task,
    revision: revision.trim(),
    reads: unlessEmpty(splitLines(reads), undefined),
    measures: measures.map(fromMeasureDraft),
  };
}
