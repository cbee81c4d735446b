import type { DefinitionOf, EvaluatorDefinition, EvaluatorKind } from "@crivo/core/evaluators/definition";
import { PAIR_VARIABLES } from "@crivo/core/pairwise/blind";
import type { TextIssue } from "@crivo/core/values/issues";
import type { ReactNode } from "react";
import type { RowOf } from "@/client/hooks";
import type { Editing } from "@/ui/form/draft-fields";
import { describeCode, describeFeedback, describeJudge, describeRules } from "./describe-definition.ts";
import { type CodeDraft, fromCodeDraft, toCodeDraft } from "./editor/code-draft.ts";
import { CodeFields, WhereCodeRuns } from "./editor/code-fields.tsx";
import {
  type FeedbackDraft,
  FeedbackFields,
  fromFeedbackDraft,
  SendingCard,
  toFeedbackDraft,
} from "./editor/feedback-fields.tsx";
import { fromJudgeDraft, fromModelFields, type JudgeDraft, toJudgeDraft } from "./editor/judge-draft.ts";
import { MeasuresFields, ModelFields } from "./editor/judge-fields.tsx";
import { PanelFields } from "./editor/panel-fields.tsx";
import { RulesFields } from "./editor/rule-fields.tsx";
import { findBrokenJson, fromRulesDraft, type RulesDraft, toRulesDraft } from "./editor/rules-draft.ts";
import { describeUnit, fromUnitDraft, hasUnit, toUnitDraft, type UnitDraft } from "./editor/unit-draft.ts";
import { PairTestCard } from "./pair-test-card.tsx";
import { TestRunCard } from "./test-run-card.tsx";

type Drafts = { judge: JudgeDraft; rule: RulesDraft; code: CodeDraft; feedback: FeedbackDraft; pairwise: JudgeDraft };
export type DefinitionDraft = Drafts[keyof Drafts] & { scoring?: UnitDraft };

type View<Definition, Draft> = {
  /** All that a version freezes, as text by heading. */
  describe(definition: Definition): Record<string, string>;
  toDraft(definition: Definition): Draft;
  /** Unchecked: the kind's schema reads it next. */
  fromDraft(draft: Draft): object;
  /** What that schema can't see. */
  findIssues?(draft: Draft): TextIssue[];
  /** `variables` are those that recent executions offer to a prompt. */
  Fields(props: Editing<Draft> & { providers: RowOf<"GET /providers">[]; variables: string[] }): ReactNode;
  TestCard(props: {
    definition: Definition | undefined;
    agents: string[] | undefined;
    onIncomplete?(): void;
  }): ReactNode;
};

const VIEWS: { [Kind in EvaluatorKind]: View<DefinitionOf<Kind>, Drafts[Kind]> } = {
  judge: {
    describe: describeJudge,
    toDraft: toJudgeDraft,
    fromDraft: fromJudgeDraft,
    Fields: (props) => (
      <>
        <ModelFields
          {...props}
          title="Judge"
          hint="Crivo adds the task, the measures and the reply's format. Choose a variable to insert it."
        />
        <PanelFields {...props} />
        <MeasuresFields {...props} />
      </>
    ),
    TestCard: TestRunCard,
  },
  rule: {
    describe: describeRules,
    toDraft: toRulesDraft,
    fromDraft: fromRulesDraft,
    findIssues: findBrokenJson,
    Fields: RulesFields,
    TestCard: TestRunCard,
  },
  code: {
    describe: describeCode,
    toDraft: toCodeDraft,
    fromDraft: fromCodeDraft,
    Fields: CodeFields,
    TestCard: WhereCodeRuns,
  },
  feedback: {
    describe: describeFeedback,
    toDraft: toFeedbackDraft,
    fromDraft: fromFeedbackDraft,
    Fields: FeedbackFields,
    TestCard: SendingCard,
  },
  pairwise: {
    describe: describeJudge,
    toDraft: toJudgeDraft,
    fromDraft: fromModelFields,
    Fields: (props) => (
      <ModelFields
        {...props}
        title="Pairwise judge"
        variables={PAIR_VARIABLES}
        hint="a and b are the two runs, unnamed: these variables are all that it can read. Crivo adds the task and asks for A, B or tie, in both orders."
      />
    ),
    TestCard: PairTestCard,
  },
};

/** Give its parts only the definition or the draft that it was asked for. */
export function viewOf({ kind }: { kind: EvaluatorKind }): View<EvaluatorDefinition, DefinitionDraft> {
  const view = VIEWS[kind] as View<EvaluatorDefinition, DefinitionDraft>;
  if (!hasUnit({ kind })) return view;
  // What it scores is edited and worded alike for every kind.
  return {
    ...view,
    describe(definition) {
      const {
        unit: _,
        steps: __,
        idle_seconds: ___,
        ...own
      } = { unit: undefined, steps: undefined, idle_seconds: undefined, ...definition };
      const scores = describeUnit(definition);
      return { ...(scores && { Scores: scores }), ...view.describe(own) };
    },
    toDraft: (definition) => ({ ...view.toDraft(definition), scoring: toUnitDraft(definition) }),
    fromDraft: (draft) => ({ ...view.fromDraft(draft), ...(draft.scoring && fromUnitDraft(draft.scoring)) }),
  };
}
