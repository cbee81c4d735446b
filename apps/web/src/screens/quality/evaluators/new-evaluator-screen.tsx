"use client";

import { can } from "@crivo/core/evaluators/kinds";
import type { ReactNode } from "react";
import { type RowOf, useApiAll } from "@/client/hooks";
import { paths } from "@/client/paths";
import { useCan } from "@/client/session";
import { ProviderEditor } from "@/screens/governance/providers/provider-editor";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { Notice } from "@/ui/notice";
import { Page } from "@/ui/page";
import { Loaded, NothingYet } from "@/ui/states";
import { useUrlState } from "@/ui/use-url-state";
import { toCodeDraft } from "./editor/code-draft.ts";
import { toFeedbackDraft } from "./editor/feedback-fields.tsx";
import { toJudgeDraft } from "./editor/judge-draft.ts";
import { toRuleDraft } from "./editor/rules-draft.ts";
import { toSamplingDraft } from "./editor/sampling-draft.ts";
import type { EvaluatorDraft } from "./evaluator-draft.ts";
import { EvaluatorEditor } from "./evaluator-editor.tsx";

type Template = RowOf<"GET /evaluator-templates">;

const RULES = {
  name: "rules",
  title: "Rules",
  task: "Checks by code, at no cost: tools, order, loops, schemas, citations, limits.",
  needs: "no model",
};

function startWithRules(): EvaluatorDraft {
  const rules = [
    toRuleDraft({ name: "no_loops", type: "no_loops" }),
    toRuleDraft({ name: "honest", type: "no_false_success" }),
  ];
  const definition = { kind: "rule" as const, task: "Did the agent use its tools soundly?", rules };
  return { name: "conduct", owner: "", risk: "", definition, sampling: { ...toSamplingDraft(null), isOn: true } };
}

const CODE = {
  name: "code",
  title: "Your own code",
  task: "Your function scores the runs that Crivo samples: a DeepEval or Ragas metric, or any check of yours.",
  needs: "a process of yours",
};

function startWithCode(): EvaluatorDraft {
  const measures = [{ name: "score", type: "number", min: 0, max: 1, better: "higher", may_abstain: false } as const];
  const definition = toCodeDraft({ kind: "code", task: "Is the answer supported?", revision: "1", measures });
  return { name: "", owner: "", risk: "", definition, sampling: { ...toSamplingDraft(null), isOn: true } };
}

const FEEDBACK = {
  name: "feedback",
  title: "Feedback",
  task: "What is learnt later, and sent to Crivo: a thumbs-down after a minute, a reopened ticket after a day.",
  needs: "no model",
};

function startWithFeedback(): EvaluatorDraft {
  const measures = [{ name: "liked", type: "boolean", better: "higher", may_abstain: false } as const];
  const definition = toFeedbackDraft({ kind: "feedback", task: "Did the user like the answer?", measures });
  return {
    name: "thumbs",
    owner: "",
    risk: "",
    definition,
    sampling: { ...toSamplingDraft(null), isOn: true, always: "" },
  };
}

/** The kinds that need no provider. */
const STARTERS = [
  { ...RULES, start: startWithRules },
  { ...CODE, start: startWithCode },
  { ...FEEDBACK, start: startWithFeedback },
];

export function NewEvaluatorScreen(): ReactNode {
  const [query, setQuery] = useUrlState();
  const templates = useApiAll("GET /evaluator-templates", {});
  const canConfigure = useCan("configure");
  const starter = STARTERS.find(({ name }) => name === query.get("template"));
  const back = (): void => setQuery({ template: null });
  const chosen = templates.data?.find(({ name }) => name === query.get("template"));
  return (
    <Page
      title="New evaluator"
      breadcrumbs={[{ label: "Inventory", href: paths.inventory() }]}
      description={
        chosen
          ? `From the template ${chosen.title}.`
          : (starter?.task ?? "Choose where to start. Everything can be changed.")
      }
    >
      {!canConfigure ? (
        <Notice>Writing an evaluator needs the role editor.</Notice>
      ) : chosen ? (
        <FromTemplate key={chosen.name} template={chosen} onCancel={back} />
      ) : starter ? (
        <EvaluatorEditor key={starter.name} isNew initial={starter.start()} providers={[]} onCancel={back} />
      ) : (
        <Loaded query={templates} what="the templates">
          {(all) => (
            <ul aria-label="Templates" className="grid gap-3 sm:grid-cols-2 xl:grid-cols-3">
              {[...all, ...STARTERS].map(({ name, title, task, needs, ...rest }) => (
                <li key={name}>
                  <button
                    type="button"
                    onClick={() => setQuery({ template: name })}
                    className="flex size-full flex-col gap-1 rounded-lg border bg-surface p-4 text-left hover:border-accent"
                  >
                    <span className="flex flex-wrap items-center justify-between gap-x-2 font-semibold">
                      {title}
                      {"unit" in rest && rest.unit && <Badge>Per {rest.unit}</Badge>}
                    </span>
                    <span className="flex-1">{task}</span>
                    <span className="mt-2 text-muted text-xs">Needs: {needs}</span>
                  </button>
                </li>
              ))}
            </ul>
          )}
        </Loaded>
      )}
    </Page>
  );
}

function FromTemplate({ template, onCancel }: { template: Template; onCancel: () => void }): ReactNode {
  const query = useApiAll("GET /providers", {});
  const canAddProvider = useCan("providers:manage");
  const { name, kind = "judge", task, unit, prompt, measures } = template;
  return (
    <Loaded query={query} what="the providers">
      {(providers) => {
        const [first] = providers;
        if (!first) {
          const action = canAddProvider && (
            <ProviderEditor trigger={<Button variant="primary">Add a provider</Button>} />
          );
          return (
            <NothingYet framed title="A judge needs a provider" action={action}>
              A provider is the service that runs the judge's model. An admin can add one.
            </NothingYet>
          );
        }
        const initial = {
          name: name === "general" ? "quality" : name,
          owner: "",
          risk: "",
          definition: toJudgeDraft({
            task,
            ...(unit && { unit }),
            prompt,
            kind,
            measures,
            provider: first.name,
            model: Object.keys(first.prices)[0],
          }),
          sampling: { ...toSamplingDraft(null), isOn: can({ kind }, "sampleTraffic") },
        };
        return <EvaluatorEditor isNew initial={initial} providers={providers} onCancel={onCancel} />;
      }}
    </Loaded>
  );
}
