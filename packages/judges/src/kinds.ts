import type { DefinitionOf, EvaluatorDefinition, EvaluatorKind } from "@crivo/core/evaluators/definition";
import { measuresOf } from "@crivo/core/evaluators/kinds";
import { findUnitIssues, unitOf } from "@crivo/core/evaluators/unit";
import type { Grader } from "@crivo/core/experiments/grader";
import { findPanelIssues } from "@crivo/core/panels/members";
import { findRuleIssues } from "@crivo/core/rules/grade";
import { type Issue, issueAt, issueOf } from "@crivo/core/values/issues";
import { type Phrase, verbatim } from "@crivo/core/wording/phrase";
import { checkPairPrompt } from "./pairwise/check-pair-prompt.ts";
import { checkPrompt } from "./prompts/check-prompt.ts";
import { listCasePaths } from "./prompts/list-variables.ts";

type Compiler<Definition> = {
  findIssues(definition: Definition): Issue[];
  reads(definition: Definition): Pick<Grader, "rules" | "quotes">;
};

/** A syntax issue is in the template engine's own words. */
function findPromptIssues(prompt: string, check?: (prompt: string) => Phrase | undefined): Issue[] {
  const syntax = checkPrompt(prompt);
  const message = syntax ? verbatim(syntax) : check?.(prompt);
  return message ? [issueOf("prompt", message)] : [];
}

const COMPILERS: { [Kind in EvaluatorKind]: Compiler<DefinitionOf<Kind>> } = {
  judge: {
    findIssues: (definition) => [...findPromptIssues(definition.prompt), ...findPanelIssues(definition)],
    reads: ({ prompt }) => ({ quotes: listCasePaths(prompt) }),
  },
  rule: { findIssues: ({ rules }) => findRuleIssues(rules), reads: ({ rules }) => ({ rules }) },
  code: { findIssues: () => [], reads: ({ reads = [] }) => ({ quotes: reads.map((path) => path.split(".")) }) },
  feedback: {
    findIssues: ({ unit }) => (unit === "step" ? [issueAt("unit", "issue.feedback.no_steps")] : []),
    reads: () => ({}),
  },
  pairwise: {
    findIssues: ({ prompt }) => findPromptIssues(prompt, checkPairPrompt),
    reads: ({ prompt }) => ({ quotes: listCasePaths(prompt) }),
  },
};

const compilerOf = ({ kind }: EvaluatorDefinition): Compiler<EvaluatorDefinition> => COMPILERS[kind];

/** What only compiling shows: a prompt, pattern or schema that can't be used. */
export function findDefinitionIssues(definition: EvaluatorDefinition): Issue[] {
  return [...findUnitIssues(definition), ...compilerOf(definition).findIssues(definition)];
}

/** What an experiment must know of an evaluator, to tell which parts of a case it checks. */
export function describeGrader(name: string, definition: EvaluatorDefinition): Grader {
  return {
    name,
    kind: definition.kind,
    unit: unitOf(definition),
    measures: measuresOf(definition),
    ...compilerOf(definition).reads(definition),
  };
}
