import type {
  CodeDefinition,
  FeedbackDefinition,
  JudgeDefinition,
  PairwiseDefinition,
  Panel,
  RuleDefinition,
} from "@crivo/core/evaluators/definition";
import { measuresOf } from "@crivo/core/evaluators/kinds";
import type { Measure } from "@crivo/core/evaluators/measure";
import type { Rule } from "@crivo/core/evaluators/rule";
import { DEFAULT_CONFIDENCE_BELOW } from "@crivo/core/panels/decide-panel";
import { formatShare } from "@crivo/core/values/numbers";
import { describeScale } from "@/screens/records/evaluators/describe-scale";
import { humanize } from "@/ui/format";
import { RULE_CATALOG } from "./editor/rule-catalog.ts";

function describeMeasure(measure: Measure): string {
  const lists = (["passing", "severe", "hard_failure"] as const).map(
    (list) => measure[list] && `  ${humanize(list)}: ${measure[list].join(", ") || "none"}`,
  );
  return [
    `${measure.name} (${measure.type}): ${describeScale(measure)}`,
    measure.description && `  ${measure.description}`,
    measure.may_abstain && "  May abstain",
    ...lists,
    measure.hard_failure_name && `  The hard failure is called ${measure.hard_failure_name}`,
    measure.failure_mode && `  Failure mode: ${measure.failure_mode}`,
  ]
    .filter(Boolean)
    .join("\n");
}

function describeRule({ name, type, ...settings }: Rule): string {
  const lines = Object.entries(settings)
    .filter(([key, value]) => value !== false || key === "value")
    .map(([key, value]) => `  ${humanize(key)}: ${typeof value === "string" ? value : JSON.stringify(value)}`);
  return [`${name}: ${RULE_CATALOG[type].title}`, ...lines].join("\n");
}

/** One line a key, for settings of any shape. */
function describeSettings(settings: object): string {
  return Object.entries(settings)
    .map(([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`)
    .join("\n");
}

function describePanel({ mode, others, confidence_below = DEFAULT_CONFIDENCE_BELOW }: Panel): string {
  const when = `Asked when that model does not pass a run, abstains or is less than ${formatShare(confidence_below)} confident:`;
  const members = others.map(({ provider, model, parameters }) =>
    [`  ${model}, at ${provider}`, ...describeSettings(parameters).split("\n").filter(Boolean)].join(", "),
  );
  return [mode === "all" ? "These vote with it on every run:" : when, ...members].join("\n");
}

export function describeRules({ task, rules }: RuleDefinition): Record<string, string> {
  return { Task: task, Rules: rules.map(describeRule).join("\n") };
}

export function describeCode({ kind: _, task, revision, measures, ...rest }: CodeDefinition): Record<string, string> {
  const settings = describeSettings(rest);
  return {
    Task: task,
    Code: `Your own, revision ${revision}`,
    Measures: measures.map(describeMeasure).join("\n"),
    ...(settings && { Settings: settings }),
  };
}

export function describeFeedback(definition: FeedbackDefinition): Record<string, string> {
  const { kind: _, task, expected_within: within, measures, ...rest } = definition;
  const settings = describeSettings(rest);
  return {
    Task: task,
    Feedback: within
      ? `Owed for every run within ${within}, and so evidence`
      : "Volunteered: it can stop a version, and never pass one",
    Measures: measures.map(describeMeasure).join("\n"),
    ...(settings && { Settings: settings }),
  };
}

/** A key without a heading of its own is still shown. */
export function describeJudge(definition: JudgeDefinition | PairwiseDefinition): Record<string, string> {
  const { task, provider, model, prompt, measures, parameters, memory, panel, ...rest } = {
    panel: undefined,
    memory: undefined,
    ...definition,
    measures: measuresOf(definition),
  };
  return {
    Task: task,
    Model: `${model}, at ${provider}`,
    ...(panel && { Panel: describePanel(panel) }),
    Measures: measures.map(describeMeasure).join("\n"),
    Prompt: prompt,
    Parameters: describeSettings({ ...parameters, ...rest }),
    ...(memory && { Memory: `Digest ${memory.slice(0, 12)}` }),
  };
}
