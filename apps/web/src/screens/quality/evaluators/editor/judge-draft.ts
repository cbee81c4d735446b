import { SEEN_KINDS, type SeenKind } from "@crivo/core/attachments/reference";
import type { JudgeDefinition, PairwiseDefinition, Panel } from "@crivo/core/evaluators/definition";
import type { Measure } from "@crivo/core/evaluators/measure";
import { newKey, readNumber, readText, splitLines, toLines, unlessEmpty } from "@/ui/form/draft-fields";

type Texts<Key extends string> = Record<Key, string>;

export const VALUE_LISTS = ["passing", "severe", "hard_failure"] as const;

export type MeasureDraft = Pick<Measure, "type" | "better" | "may_abstain"> &
  Texts<
    | "name"
    | "description"
    | "min"
    | "max"
    | "labels"
    | "hard_failure_name"
    | "failure_mode"
    | (typeof VALUE_LISTS)[number]
  > & {
    key: number;
    stored?: Measure;
  };

type ParametersDraft = Texts<keyof JudgeDefinition["parameters"]>;

export type MemberDraft = Texts<"provider" | "model"> & ParametersDraft & { key: number };

export type JudgeDraft = Texts<"task" | "provider" | "model" | "prompt" | "max_prompt_chars" | "confidence_below"> &
  ParametersDraft & {
    kind: (JudgeDefinition | PairwiseDefinition)["kind"];
    truncate: boolean;
    images: boolean;
    pdfs: boolean;
    keepsMemory: boolean;
    measures: MeasureDraft[];
    mode: Panel["mode"];
    others: MemberDraft[];
    /** What has no field here is carried over from it. */
    stored: Partial<Omit<JudgeDefinition, "kind">>;
  };

export function toMeasureDraft(stored?: Measure): MeasureDraft {
  const range = stored && "min" in stored ? stored : { min: 1, max: 5 };
  return {
    key: newKey(),
    stored,
    name: stored?.name ?? "",
    description: stored?.description ?? "",
    type: stored?.type ?? "integer",
    better: stored?.better ?? "higher",
    may_abstain: stored?.may_abstain ?? true,
    min: String(range.min),
    max: String(range.max),
    labels: toLines(stored?.type === "label" ? stored.labels : []),
    passing: toLines(stored?.passing),
    severe: toLines(stored?.severe),
    hard_failure: toLines(stored?.hard_failure),
    hard_failure_name: stored?.hard_failure_name ?? "",
    failure_mode: stored?.failure_mode ?? "",
  };
}

export function fromMeasureDraft(draft: MeasureDraft): object {
  const { type, stored, may_abstain } = draft;
  const readValue = (text: string): unknown => {
    if (type === "boolean") return /^(true|false)$/i.test(text) ? text.toLowerCase() === "true" : text;
    return type === "label" ? text : readNumber(text);
  };
  return {
    name: draft.name.trim(),
    description: unlessEmpty(draft.description, stored?.description),
    type,
    may_abstain,
    hard_failure_name: readText(draft.hard_failure_name),
    failure_mode: readText(draft.failure_mode),
    ...(type === "label" ? { labels: splitLines(draft.labels) } : { better: draft.better }),
    ...((type === "integer" || type === "number") && { min: readNumber(draft.min), max: readNumber(draft.max) }),
    ...Object.fromEntries(
      VALUE_LISTS.map((list) => [list, unlessEmpty(splitLines(draft[list]).map(readValue), stored?.[list])]),
    ),
  };
}

function toParametersDraft(parameters: JudgeDefinition["parameters"]): ParametersDraft {
  return {
    temperature: String(parameters.temperature ?? ""),
    top_p: String(parameters.top_p ?? ""),
    seed: String(parameters.seed ?? ""),
    max_output_tokens: String(parameters.max_output_tokens ?? ""),
    reasoning_effort: parameters.reasoning_effort ?? "",
  };
}

function fromParametersDraft(draft: ParametersDraft): object {
  return {
    temperature: readNumber(draft.temperature),
    top_p: readNumber(draft.top_p),
    seed: readNumber(draft.seed),
    max_output_tokens: readNumber(draft.max_output_tokens),
    reasoning_effort: readText(draft.reasoning_effort),
  };
}

export function toMemberDraft({
  provider = "",
  model = "",
  parameters = {},
}: Partial<Panel["others"][number]>): MemberDraft {
  return { key: newKey(), provider, model, ...toParametersDraft(parameters) };
}

function fromPanelFields({ mode, others, confidence_below }: JudgeDraft): object | undefined {
  if (others.length === 0) return undefined;
  return {
    mode,
    others: others.map((one) => ({
      provider: one.provider,
      model: one.model.trim(),
      parameters: fromParametersDraft(one),
    })),
    confidence_below: mode === "cascade" ? readNumber(confidence_below) : undefined,
  };
}

export function toJudgeDraft({
  kind,
  measures,
  ...stored
}: JudgeDraft["stored"] & Pick<JudgeDraft, "kind">): JudgeDraft {
  const { task = "", provider = "", model = "", prompt = "", truncate = false, parameters = {} } = stored;
  return {
    stored,
    ...{ kind, task, provider, model, prompt, truncate },
    keepsMemory: true,
    images: stored.attachments?.includes("images") ?? false,
    pdfs: stored.attachments?.includes("pdfs") ?? false,
    ...toParametersDraft(parameters),
    mode: stored.panel?.mode ?? "all",
    others: stored.panel?.others.map(toMemberDraft) ?? [],
    confidence_below: String(stored.panel?.confidence_below ?? ""),
    max_prompt_chars: String(stored.max_prompt_chars ?? ""),
    measures: measures?.map((measure) => toMeasureDraft(measure)) ?? [toMeasureDraft()],
  };
}

export function fromJudgeDraft(draft: JudgeDraft): object {
  return { ...fromModelFields(draft), panel: fromPanelFields(draft), measures: draft.measures.map(fromMeasureDraft) };
}

export function fromModelFields(draft: JudgeDraft): object {
  const { stored, kind, task, provider, prompt, truncate } = draft;
  return {
    ...stored,
    ...{ kind, task, provider, prompt, truncate },
    ...(!draft.keepsMemory && { memory: undefined }),
    model: draft.model.trim(),
    parameters: { ...stored.parameters, ...fromParametersDraft(draft) },
    max_prompt_chars: readNumber(draft.max_prompt_chars),
    attachments: readSeenKinds(draft),
  };
}

/** In the stored order, since another would make a new version of an unchanged judge. */
function readSeenKinds(draft: JudgeDraft): SeenKind[] | undefined {
  const kinds = [...new Set([...(draft.stored.attachments ?? []), ...SEEN_KINDS])].filter((kind) => draft[kind]);
  return kinds.length > 0 ? kinds : undefined;
}
