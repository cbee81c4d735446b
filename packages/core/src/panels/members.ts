import type { EvaluatorDefinition, JudgeDefinition, Panel } from "../evaluators/definition.ts";
import { can } from "../evaluators/kinds.ts";
import { decides } from "../evaluators/passing.ts";
import { type Issue, issueAt } from "../values/issues.ts";
import { canonicalJson } from "../values/json.ts";

export type PanelDefinition = JudgeDefinition & { panel: Panel };

export function hasPanel(definition: EvaluatorDefinition): definition is PanelDefinition {
  return "panel" in definition && definition.panel !== undefined;
}

const known = new WeakMap<JudgeDefinition, JudgeDefinition[]>();

/** Each member as a judge by itself, the first one first. A client wants the same objects each time. */
export function membersOf(definition: JudgeDefinition): JudgeDefinition[] {
  const { panel, ...first } = definition;
  if (!panel) return [definition];
  const members = known.get(definition) ?? [first, ...panel.others.map((other) => ({ ...first, ...other }))];
  known.set(definition, members);
  return members;
}

export function memberAt(definition: JudgeDefinition, member: number): JudgeDefinition {
  const found = membersOf(definition)[member];
  if (!found) throw new Error(`the panel has no member ${member}`);
  return found;
}

/** The model's name, and its place too if another member has the same. */
export function nameOfMember(definition: JudgeDefinition, member: number): string {
  const { model } = memberAt(definition, member);
  const isShared = membersOf(definition).filter((one) => one.model === model).length > 1;
  return isShared ? `${model} (${member + 1})` : model;
}

/** Every model that an evaluator asks, with the field that names its provider. */
export function modelsOf(definition: EvaluatorDefinition): { provider: string; model: string; field: string }[] {
  if (!can(definition, "callModel")) return [];
  return [definition, ...(hasPanel(definition) ? definition.panel.others : [])].map(({ provider, model }, at) => ({
    provider,
    model,
    field: at === 0 ? "provider" : `panel.others[${at - 1}].provider`,
  }));
}

export function findPanelIssues(definition: JudgeDefinition): Issue[] {
  const { panel, measures } = definition;
  if (!panel) return [];
  const keys = membersOf(definition).map(({ provider, model, parameters }) =>
    canonicalJson({ provider, model, parameters }),
  );
  const issues = keys.flatMap((key, at) =>
    keys.indexOf(key) < at ? issueAt(`panel.others[${at - 1}].model`, "issue.panel.equal") : [],
  );
  if (panel.mode === "cascade" && !measures.some(decides)) issues.push(issueAt("panel.mode", "issue.panel.no_flag"));
  if (panel.mode !== "cascade" && panel.confidence_below !== undefined)
    issues.push(issueAt("panel.confidence_below", "issue.panel.cascade_only"));
  return issues;
}
